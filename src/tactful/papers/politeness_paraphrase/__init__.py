"""Fu et al.: politeness paraphrasing. Their preset, their baseline planners and their generator."""
