# Adverbs, by the question that they answer. Model-labelled.
by_question_words:
  wann: >-
    abends anfangs anschließend bald damals danach daraufhin derzeit einst früh früher gestern gleichzeitig heute
    heutzutage hinterher inzwischen jetzt mittags mittlerweile morgen morgens nachher nachts sofort sonntags spät später
    tagsüber ursprünglich vorher währenddessen zuerst zuletzt zunächst zurzeit zuvor
  wo: dort hier überall draußen weltweit anderswo hierzulande ebenda
  warum: deshalb deswegen daher darum
  seit wann: seitdem seither
  wie: >-
    schnell langsam rasch allmählich automatisch getrennt unterschiedlich künstlich mündlich schriftlich heimlich
    friedlich freiwillig einzeln zufällig mechanisch elektrisch industriell maschinell gewaltsam roh schrittweise
    gleichmäßig einstimmig vorsichtig gezielt anders laut
  wohin: dorthin
  wodurch: dadurch hierdurch
  wofür: hierfür
  wie oft: >-
    dreimal gelegentlich häufig immer jährlich manchmal mehrfach mehrmals meist meistens monatlich oft oftmals
    regelmäßig selten stets ständig täglich viermal wiederholt wöchentlich zumeist zweimal
places_when_alone: oben unten vorne hinten innen außen links rechts darin dazwischen
