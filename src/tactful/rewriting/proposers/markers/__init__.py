"""The marker planner: adds and removes politeness strategies where they fit."""
