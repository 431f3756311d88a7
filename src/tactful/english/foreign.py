"""Words that show a text is not English."""

from tactful.english.words import word_set

# Frequent words of the other large languages in Latin script, none of them English.
FOREIGN = word_set(
    "el la los las un una que por para con del es está estoy favor gracias hola pero muy mi tu su y de se lo "
    "le les une des du est je vous nous pas merci bonjour moi avec dans pour sur ce qui et ne au votre "
    "der das und ist nicht ich sie bitte danke ein eine mit mir zu bis wir auf für den dem mein haben "
    "il di che non per sono grazie ciao della gli não você obrigado uma com meu até em os "
    "het een niet ik je van voor jij och att är jag inte nie się jest proszę bir ve bu için lütfen "
    "yang dan tidak saya tolong ini hai nahi kya mujhe aap karo die avant mij"
)
ALSO_ENGLISH = word_set("los las con del para pour das den com per van att die est hai aap ini")
