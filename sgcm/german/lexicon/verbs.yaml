# Verbs and predicate adjectives, by what they say about their phrases. Model-labelled.
# The preposition is chosen by the verb, so the question keeps it: "Woran erinnert ...", "An wen erinnert ...".
governing:
  an: >-
    erinnern grenzen angrenzen teilnehmen sterben denken beteiligen beteiligt glauben orientieren erkennen anschließen binden
    reich arm verkaufen festhalten leiden anpassen übergeben wenden erkranken scheitern anknüpfen richten gewöhnen zweifeln
    abtreten weitergeben abgeben mitwirken interessiert liefern zurückgeben vermieten anlehnen
  auf: >-
    zurückgehen beziehen beruhen verzichten zurückführen beschränken basieren folgen übertragen hinweisen stoßen reagieren
    verweisen angewiesen konzentrieren auswirken entfallen stützen einigen spezialisieren vorbereiten achten warten aufmerksam
    zutreffen hindeuten anwenden hoffen freuen berufen aufbauen stolz verlassen aufpassen antworten abzielen
  aus: >-
    bestehen entstehen herstellen entwickeln hervorgehen machen zusammensetzen ergeben gewinnen fertigen ableiten bilden bauen
    werden sein folgen resultieren aufbauen erzeugen formen wachsen errichten
  für: >-
    gelten verwenden sorgen stehen halten einsetzen brauchen wichtig verantwortlich interessieren arbeiten bekannt erhalten nutzen
    eignen geeignet zuständig typisch benötigen entscheiden benutzen sprechen bezahlen zahlen aussprechen ausgeben eintreten
    kämpfen berühmt charakteristisch bekommen auszeichnen engagieren werben stimmen spielen schreiben bauen kaufen danken notwendig
    nötig gefährlich giftig
  gegen: kämpfen schützen wehren richten wenden protestieren verteidigen helfen durchsetzen verstoßen gewinnen verlieren vorgehen
  in: >-
    einteilen unterteilen gliedern untergliedern aufteilen teilen umwandeln verwandeln umbenennen zerfallen verlieben zerlegen
    übergehen spalten aufspalten
  mit: >-
    verbinden beginnen tun beschäftigen befassen versehen fahren verdienen enden ausstatten arbeiten verwandt meinen bezeichnen
    sprechen verwechseln rechnen zusammenarbeiten vergleichen vermischen mischen füllen versorgen umgehen zusammenhängen bedeckt
    bedecken einhergehen vergleichbar messen übereinstimmen reagieren handeln kämpfen vereinigen verbünden verheiraten verheiratet
    auseinandersetzen gleichsetzen verknüpfen verwachsen bezahlen fliegen treffen überziehen auszeichnen spielen reden teilen
    behandeln befreundet anfangen ausrüsten betreiben antreiben kombinieren
  nach: benennen richten suchen fragen streben riechen schmecken greifen sehnen
  über: >-
    verfügen herrschen schreiben entscheiden wissen sprechen berichten bestimmen lernen reden erzählen diskutieren streiten
    nachdenken freuen informieren abstimmen regieren lachen klagen verhandeln erfahren ärgern bekannt
  um: handeln gehen kümmern drehen kreisen bitten kämpfen streiten bemühen bewerben sorgen konkurrieren
  unter: leiden verstehen
  von: >-
    sprechen unterscheiden abhängen abhängig ernähren ausgehen leben unabhängig trennen ableiten berichten handeln abstammen
    erhalten abweichen profitieren wissen erzählen reden zeugen erfahren übernehmen lösen bekommen träumen befreien überzeugen
    abgrenzen lernen fordern verlangen erben umgeben bedeckt betroffen kaufen abspalten
  vor: schützen fliehen warnen fürchten verstecken retten bewahren flüchten
  zu: >-
    gehören führen zählen entwickeln machen beitragen verwenden dienen wählen ernennen erklären nutzen brauchen einsetzen
    verarbeiten benutzen verurteilen zwingen bekennen passen erheben vereinigen aufsteigen rechnen benötigen neigen
    zusammenschließen eignen werden kommen krönen ausbauen umbauen aufrufen zusammenfassen
  als: >-
    gelten bezeichnen dienen verwenden ansehen betrachten nutzen sehen verstehen arbeiten einsetzen anerkennen beschreiben erweisen
    auftreten fungieren darstellen benutzen einstufen empfinden wahrnehmen definieren interpretieren tätig verehren etablieren deuten
    ausweisen bekannt gründen
# With these, "zu", "nach" and an accusative name a goal, and "aus" and "von" a source.
moving: >-
  kommen gehen fahren ziehen fliegen reisen fliehen flüchten gelangen fließen bringen zurückkehren wechseln wandern auswandern
  einwandern umziehen schicken laufen segeln münden fallen steigen legen stellen setzen stecken werfen tragen transportieren
  verlegen leiten eindringen vordringen marschieren einmarschieren springen klettern kriechen schwimmen rennen strömen
  zurückziehen exportieren importieren vertreiben verschleppen übersiedeln emigrieren aufbrechen pumpen gießen führen verlaufen
  stammen holen einführen verbannen sinken stürzen hängen schieben rollen liefern wehen umsiedeln begeben einziehen verschieben
# With these, a country, a town or an organisation is a thing, and the question word is "was".
describing: >-
  sein werden liegen befinden gehören bestehen entstehen haben besitzen gelten grenzen zählen bleiben stehen umfassen bilden
  erstrecken verfügen fließen münden entspringen heißen wachsen entwickeln gliedern verlaufen reichen dienen aufweisen existieren
  zerfallen enden beginnen bieten ausmachen verbinden trennen enthalten beherbergen darstellen zusammensetzen teilen bedecken
  zeigen unterscheiden bedeuten folgen ausdehnen auszeichnen einnehmen hervorgehen stammen kommen führen beheimaten
# The subject of these acts or thinks, so a country, a town or an organisation is "wer".
acting: >-
  erobern besetzen angreifen erklären gewinnen verlieren beschließen entscheiden wählen fordern unterstützen verbieten bauen gründen
  kaufen verkaufen wollen versuchen kämpfen besiegen unterzeichnen anerkennen beitreten übernehmen veröffentlichen ernennen erlauben
  ablehnen planen schicken zahlen bezahlen regieren exportieren importieren produzieren betreiben errichten einführen annektieren
  teilnehmen verlangen helfen spielen kontrollieren beanspruchen sagen glauben denken meinen wissen schreiben lesen essen trinken
  sprechen erzählen behaupten vermuten hoffen lernen heiraten töten erfinden entdecken singen arbeiten besuchen feiern bitten fragen
  verwalten stimmen zustimmen erhalten bekommen kümmern beherrschen verteidigen herstellen organisieren verabschieden erlassen
# Only people do these, so their subject "er" or "sie" is "wer".
human: >-
  sterben gebären wohnen studieren heiraten arbeiten schreiben sagen glauben denken meinen wissen lesen sprechen erzählen wollen
  behaupten hoffen lernen erfinden entdecken singen besuchen feiern bitten fragen malen komponieren reisen regieren kämpfen erobern
  besiegen fliehen beschließen fordern versuchen kaufen verkaufen veröffentlichen aufwachsen kennenlernen lieben beschäftigen
  unterrichten leben gewinnen spielen zurückkehren herausfinden verfassen ermorden verhaften taufen krönen begraben hinrichten
  interessieren kümmern entscheiden fressen jagen trinken essen schlafen suchen ernähren fühlen lassen schaffen verbringen
  ziehen fahren reiten angreifen erklären ernennen übernehmen wählen nennen unterstützen beschreiben untersuchen erkennen sehen
  hören merken verstehen vermuten annehmen erfahren bekommen erleben treffen helfen bezahlen verdienen auftreten teilnehmen
  bauen gründen errichten benutzen verwenden herstellen töten schicken verlassen beherrschen herrschen verbieten erlauben planen
# Only things do these, or have them done to them, so their subject "er", "sie" or "es" is "was".
inanimate: >-
  liegen grenzen bestehen befinden münden entspringen fließen entstehen umfassen erstrecken enthalten dienen verlaufen dauern
  erscheinen stattfinden enden reichen bilden funktionieren betragen kosten bedeuten basieren beruhen
made: >-
  gründen bauen errichten herstellen verwenden benutzen nutzen einweihen eröffnen zerstören erfinden entdecken entwickeln einsetzen
  veröffentlichen einführen machen schreiben sprechen essen feiern spielen verkaufen anbauen gewinnen erobern
# With these, an opening "so" answers "wie", and "dabei" answers "wobei".
resulting: >-
  bekommen benutzen bilden entdecken entstehen entwickeln erhalten erreichen gelangen gelingen gewinnen helfen lernen
  nutzen sterben verlieren verwenden
# An object that is half of its verb, or a phrase that is an idiom, answers no question.
fixed_objects:
  spielen: Rolle
  finden: Verwendung Anwendung Eingang Erwähnung Beachtung Verbreitung Platz Ausdruck Niederschlag Ende Tod
  nehmen: Platz Einfluss Bezug Abschied Rücksicht Anfang Ende Leben Lauf Abstand
  haben: Recht Angst Ursprung Sitz Einfluss Auswirkung Folge Bedeutung Ende Namen Name Wurzel Bestand Anteil Zugang
  machen: Spaß Sinn Gebrauch Sorge Gedanke Name Anfang
  legen: Wert Grundstein
  halten: Einzug
  stellen: Frage
  tragen: Rechnung
fixed_phrases:
  zu: Verfügung Folge Einsatz Ausdruck Opfer Ende Welt Stande Grunde Tage Teil Verantwortung Anwendung Geltung Erliegen Last Wehr
  in: >-
    Lage Kraft Frage Betrieb Anspruch Erscheinung Betracht Kauf Leben Gang Verbindung Besitz Vergessenheit Stande Kontakt Rolle
    Linie Konkurrenz Wirklichkeit Wahrheit Allgemeinen Wesentlichen Durchschnitt Gegensatz Gegenteil Grunde Prinzip Übrigen
  um: Leben
  auf: Dauer
# The clause after these is someone's claim, and its question names them.
reporting: >-
  sagen behaupten erklären berichten meinen glauben denken vermuten annehmen schätzen schreiben erzählen betonen angeben
  mitteilen ausgehen argumentieren äußern heißen melden versichern ankündigen bekanntgeben verkünden antworten warnen
  befürchten fürchten spekulieren besagen lehren erwarten versprechen folgern schließen überliefern anmerken hinzufügen
  kritisieren beklagen urteilen aussagen erwidern rufen finden erläutern andeuten hindeuten nahelegen
# With these, the sentence holds a dass-clause true.
affirming: >-
  wissen zeigen bedeuten führen sorgen feststellen herausfinden erkennen entdecken beweisen nachweisen belegen ergeben
  bemerken merken erfahren herausstellen bestätigen bewirken beitragen beachten sehen beobachten lernen hinweisen zugeben
  einräumen erinnern verstehen erreichen haben kommen hinzukommen folgen auffallen bekannt klar sicher deutlich fest
  feststehen gelten vorkommen geschehen passieren sein
