# Frequent nouns by what they denote, in their commonest sense. Model-labelled.
# A compound takes the class of its last part, and other words that of a classifier fitted to these.
person: >-
  Mensch Kind Einwohner Leute Frau Mann König Königin Gott Göttin Vater Mutter Eltern Person Kaiser Kaiserin Mitglied
  Wissenschaftler Soldat Deutsche Sohn Arzt Ärztin Jude Spieler Präsident Tourist Junge Freund Freundin Bruder Politiker
  Autor Autorin Bauer Herrscher Forscher Bürger Christ Vertreter Römer Grieche Besucher Arbeiter Bewohner Erwachsene
  Künstler Gegner Tochter Europäer Brite Feind Vorfahre Vorfahr Schüler Papst Zuschauer Anhänger Nachfolger Vorgänger Bischof
  Mädchen Muslim Fürst Franzose Tote Spanier Jugendliche Nationalsozialist Held Gast Indianer Komponist Oberhaupt
  Hersteller Mönch Nonne Einwanderer Lehrer Lehrerin Abgeordnete Schwester Maler Baby Erfinder Musiker Minister Siedler
  Amerikaner Schriftsteller Mitarbeiter Chef Patient Schauspieler Schauspielerin Sklave Kranke Leser Verwandte Ausländer
  Kanzler Kanzlerin Philosoph Flüchtling Meister Priester Angehörige Student Trainer Nachkomme Zeuge Dichter Händler
  Archäologe Katholik Architekt Astronaut Ritter Kelte Richter Beamte Entdecker Sportler Prinz Prinzessin Kaufmann
  Seefahrer Journalist Kandidat Herzog Physiker Jäger Historiker Chinese Eigentümer Araber Portugiese Urlauber Täter
  Kommunist Angestellte Astronom Fahrer Ägypter Beobachter Sprecher Russe Kunde Engel Landwirt Nutzer General Sieger
  Teilnehmer Geschwister Experte Gläubige Fan Wähler Japaner Neandertaler Kämpfer Osmane Zwerg Professor Herr Dame
  Gefangene Pirat Diktator Teufel Republikaner Kritiker Zeitgenosse Verbrecher Habsburger Partner Engländer Handwerker
  Wikinger Feldherr Sänger Sängerin Hexe Betroffene Besitzer Krieger Zwilling Protestant Ingenieur Onkel Tante Polizist
  Monarch Prophet Vorsitzende Gouverneur Pharao Waise Offizier Italiener Pfarrer Anführer Nachbar Pilot Alliierte Star
  Einheimische Graf Gräfin Opfer Oma Opa Enkel Neffe Nichte Cousin Witwe Gatte Gattin Diener Knecht Magd Bäcker Koch
  Köchin Schmied Fischer Gärtner Verkäufer Käufer Kapitän Matrose Räuber Dieb Mörder Zauberer Fee Riese Gelehrte Heilige
  Adlige Reisende Germane Schweizer Österreicher Türke Perser Ire Schwede Däne Niederländer Inder Regisseur Gründer
  Unternehmer Anwalt Kollege Kollegin Führer Zar Sultan Abt Apostel Jünger Biologe Chemiker Mathematiker Theologe Säugling
  Hirte Passagier Verleger Bildhauer Kardinal Sekretär Senator Rebell Nazi Pfleger Benutzer Anbieter Betreiber Helfer
  Männer Söhne Töchter Brüder Väter Mütter
group: >-
  Familie Regierung Volk Parlament Unternehmen Bevölkerung Partei Verein Band Armee Truppe Gericht Firma Betrieb
  Gesellschaft Organisation Minderheit Mannschaft Paar Rat Bund Nation Öffentlichkeit Bundestag Union Polizei Gemeinschaft
  Verwaltung Behörde Adel Generation Kongress Kommission Heer Publikum Militär Verband Reichstag Feuerwehr Orchester Verlag
  Versammlung Dynastie Besatzung Fraktion Mafia Orden Institution Stiftung Sender Presse Senat Akademie Team Klub Club
  Konzern Ministerium Institut Flotte Marine Opposition Koalition Ausschuss Komitee Chor Jury Gewerkschaft Bande Wehrmacht
  Menschheit Bundeswehr Liga Klasse Streitkräfte FC
animal: >-
  Tier Männchen Weibchen Fisch Vogel Insekt Pferd Lebewesen Maus Tiger Hund Katze Elefant Bär Drache Kuh Löwe Muschel
  Schlange Larve Rind Schaf Schnecke Eule Dinosaurier Saurier Käfer Taube Hirsch Biene Giraffe Leopard Wal Stier Ratte
  Schmetterling Reptil Igel Reh Schwein Hahn Huhn Henne Pinguin Delfin Esel Gorilla Nashorn Wolf Fuchs Affe Hase Kaninchen
  Ziege Gans Ente Adler Frosch Kröte Spinne Ameise Wespe Mücke Wurm Raupe Hai Robbe Kamel Elch Luchs Biber Dachs Marder
  Krokodil Echse Küken Kalb Welpe Lamm Rabe Storch Specht Papagei Lachs Zebra Känguru Hamster Eichhörnchen Säuger Vieh
place: >-
  Stadt Land Gebiet Staat Insel Ort Süden Norden Osten Westen Südosten Südwesten Nordosten Nordwesten Grenze Erde Welt Kirche
  Meer Region Stelle Haus Schule Berg Platz Fläche Küste Reich Nähe See Raum Boden Gebäude Weg Wald Gemeinde Fluss Fluß Kanton
  Straße Gegend Zentrum Universität Republik Ausland Inland Landschaft Ebene Kolonie Museum Stadtteil Landesteil Ortsteil
  Kontinent Oberfläche Siedlung Kanal Strecke Hafen Markt Planet Umgebung Dorf Viertel Gebirge Provinz Kloster Feld Schloss
  Tal Bezirk Ozean Garten Park Grab Gewässer Mond Atmosphäre Turm Gletscher Himmel Zone Rand Tempel Ufer Fabrik Wüste
  Gefängnis Heimat Festung Bauwerk Burg Becken Brücke Alpen Höhle Küche Strand Territorium Wohnung Gipfel Theater Hügel Lager
  Golf Restaurant Tunnel Untergrund Moschee Nest Steppe Landkreis Gelände Weltall All Dom Friedhof Bucht Laden Halbkugel
  Ruine Station Gymnasium Kino Autobahn Hof Ortschaft Hotel Äquator Bibliothek Palast Atlantik Exil Bühne Vulkan Werkstatt
  Büro Savanne Stockwerk Wiese Plantage Exklave Stadion Hang Herzogtum Fürstentum Apotheke Kathedrale Nordpol Südpol Synagoge
  Zelt Universum Revier Kraftwerk Bergwerk Orient Anden Oase Toilette Bach Zimmer Quartier Villa Schlucht Tundra Habitat
  Residenz Zoo Tropen Karibik Metropole Lagune Mündung Eingang Ecke Keller Stall Hütte Acker Weide Teich Sumpf Moor Halle
  Saal Klinik Kapelle Deutschland Frankreich Europa Asien Afrika Amerika Russland China Italien Berlin Paris London Rom Rhein
  Schweiz Österreich USA Hamburg Wien England Spanien Mainz Donau Natur Wildnis Freien Inneren Zuhause Umland Gasse Grube
thing: >-
  Wasser Körper Pflanze Schiff Luft Ding Auge Baum Kopf Ei Zug Sonne Hand Stoff Blüte Nahrung Blatt Haut Gerät Licht Holz
  Auto Blut Strom Frucht Wind Material Schicht Fuß Zelle Tor Ware Zahn Stein Maschine Samen Milch Flugzeug Stamm Fleisch
  Fell Bakterie Produkt Papier Sand Feuer Schnee Knochen Instrument Stern Fahrzeug Welle Computer Kern Metall Haar Wurzel
  Gestein Regen Bein Waffe Bauch Bahn Herz Ball Objekt Eis Organ Öl Erdöl Sauerstoff Platte Gegenstand Gas Schwanz Gold Loch
  Eisen Netz Wein Mauer Medikament Rücken Arm Gesicht Flüssigkeit Hals Rad Kleidung Gift Saite Flügel Wand Muskel Scheibe
  Münze Ohr Statue Wolke Mund Achse Werkzeug Glas Ring Virus Zweig Boot Brot Kohle Getreide Kupfer Seil Nase Feder Zucker
  Magen Motor Schädel Krone Gehirn Hirn Kette Fett Kot Finger Gras Denkmal Kugel Stahl Tür Pilz Puppe Zunge Droge Kreuz
  Schnabel Wagen Brust Deich Alge Lunge Flasche Schiene Bogen Rumpf Hülle Skelett Gemüse Obst Glocke Urin Speise Kuppel Gewürz
  Satellit Stängel Alkohol Rakete Tafel Tinte Flagge Salz Banane Bronze Fenster Ballon Bier Harz Blume Schnauze Abfall Diamant
  Zement Schale Nadel Mineral Brunnen Lippe Asche Bagger Leiche Blei Getränk Helm Rinde Niere Uniform Schmuck Tasche Stachel
  Aluminium Thron Komet Pyramide Beton Staub Saft Silber Tabak Fahrrad Fels Felsen Käse Dach Panzer Darm Teig Decke Ofen
  Telefon Nebel Damm Kartoffel Ast Bett Säule Bus Dampf Molekül Futter Pfeil Reis Roboter Geweih Leder Gefäß Antenne Honig
  Hubschrauber Klappe Dünger Gefieder Faser Zwiebel Atom Schwert Turbine Stab Flöte Behälter Möbel Messer Tee Wolle Kleid
  Fähre Segel Stuhl Tisch Kuchen Apfel Maul Kamera Schrank Leber Müll Mehl Geld Lebensmittel Nahrungsmittel Topf Kiste Sack
  Schlüssel Hammer Schuh Mantel Hose Hut Korb Lampe Geschenk Suppe Kaffee Rohr Kabel Bildschirm Strauch Beere Nuss Kasten
domain: >-
  Sprache Geschichte Buch Bild Film Werk Text Musik Landwirtschaft Religion Verfassung Wirtschaft Forschung Artikel Industrie
  Politik Wissenschaft Dialekt Studie Lied Roman Liste Bibel Karte Kunst Brief Bericht Zeichnung Alphabet Serie Märchen
  Literatur Zeitung Sport Album Islam Christentum Judentum Buddhismus Medien Testament Sage Legende Dokument Internet
  Fernsehen Radio Erzählung Oper Sendung Medizin Philosophie Gedicht Koran Gemälde Tabelle Abbildung Foto Mythologie Fußball
  Biologie Mathematik Physik Chemie Architektur Urkunde Zeitschrift Theologie Astronomie Manuskript Inschrift Geometrie Malerei
  Video Ballade Grammatik Musical Song Gesetz Vertrag Kapitel Technik Bergbau Informatik Psychologie Drama Comic Lexikon
  Englischen Kultur Alltag Sprachgebrauch Ausstellung Unterricht Verkehr
time: >-
  Jahr Zeit Jahrhundert Jahrzehnt Jahrtausend Tag Mittelalter Januar Februar März April Mai Juni Juli August September Oktober
  November Dezember Winter Sommer Herbst Frühling Frühjahr Monat Woche Stunde Minute Sekunde Altertum Antike Zeitpunkt Nacht
  Phase Zeitraum Zukunft Vergangenheit Gegenwart Saison Kindheit Jugend Epoche Zeitalter Abend Morgen Mittag Mitternacht Montag
  Dienstag Mittwoch Donnerstag Freitag Samstag Sonnabend Sonntag Wochenende Periode Moment Augenblick Weihnachten Ostern
  Pfingsten Renaissance Barock Uhr Ferien Dämmerung Ära Pubertät Lebzeiten Weile Semester
event: >-
  Krieg Tod Spiel Bau Wahl Reise Kampf Gründung Revolution Geburt Schlacht Erfindung Entstehung Erdbeben Studium Unfall
  Einführung Fest Fahrt Sieg Entdeckung Angriff Abschluss Reformation Aufstand Konzert Meisterschaft Flug Trennung Expedition
  Überschwemmung Eroberung Zerstörung Besuch Jagd Mord Zerfall Industrialisierung Schwangerschaft Paarung Niederlage Ausbruch
  Brand Rückkehr Flucht Krise Abstimmung Urlaub Ernte Katastrophe Auftritt Turnier Sturmflut Verhandlung Hochwasser
  Aufenthalt Gottesdienst Demonstration Taufe Teilung Wiedervereinigung Kreuzzug Feldzug Operation Start Hinrichtung
  Veranstaltung Prüfung Ankunft Pause Treffen Belagerung Sturm Finale Hochzeit Anschlag Attentat Scheidung Konferenz Gewitter
  Zusammenbruch Unglück Wende Wettkampf Fertigstellung Befruchtung Invasion Tournee Untergang Aufgang Heirat Krönung Putsch
  Rücktritt Eröffnung Feier Ausbildung Abitur Unabhängigkeit Kapitulation Befreiung Ermordung Explosion Volkszählung Referendum
measure: >-
  Meter Kilometer Zentimeter Millimeter Quadratkilometer Hektar Gramm Kilogramm Kilo Tonne Liter Grad Euro Dollar Franken Mark
  Pfund Watt Volt Meile Mal m km cm mm kg g t ha °
# These take the class of the noun that follows them: "ein Teil der Einwohner".
part: >-
  Teil Million Milliarde Mio. Mrd. % Prozent Hälfte Drittel Fünftel Großteil Mehrheit Mehrzahl Vielzahl Reihe Gruppe Rest Menge
  Tausend Hundert Dutzend Mitte Ende Anfang Beginn Lauf Laufe Verlauf Seite Spitze Bereich Abschnitt
abstract: >-
  Beispiel Art Name Form Regel Begriff Wort Bedeutung Fall Rolle Zahl Grund Entwicklung Bezeichnung Leben Temperatur Klima Folge
  Recht Arbeit Anteil Höhe Gegensatz Unterschied Farbe Richtung Einfluss Idee Sinn Lage Punkt Weise Krankheit Anzahl Erfolg
  Energie Stück Problem Wert Aufgabe Größe Schrift Eigenschaft Hilfe Alter Zusammenhang Macht Verbindung Linie Element Kraft
  Funktion Bewegung Möglichkeit Frage Definition System Verwendung Länge Mittel Ton Ausnahme Vergleich Verhältnis Rahmen
  Tradition Untersuchung Handel Angabe Beruf Vorstellung Modell Preis Ziel Schutz Titel Versuch Gewicht Sitz Grundlage Ausdruck
  Herrschaft Gattung Information Ursprung Zustand Einsatz Struktur Abstand Kontakt Merkmal Bildung Zweck Geschwindigkeit Amt
  Ergebnis Beziehung Interesse Verfahren Wirkung Buchstabe Kreis Darstellung Druck Schaden Theorie Meinung Variante Spur
  Veränderung Verbreitung Herstellung Konflikt Methode Prinzip Zeichen Stil Anwendung Gefahr Bezug Entscheidung Sicht Situation
  Glaube Position Bedingung Sorte Stimme Erkenntnis Ursache Maßnahme Frieden Plan Herkunft Angst Vorteil Nachteil Ansatz
  Mittelpunkt Gewalt Zugang Konzept Umstand Einheit Hinweis Fähigkeit Aufbau Thema Leistung Charakter Tiefe Praxis Wetter
  Unterstützung Nutzung Aussage Tätigkeit Basis Verhalten Ehe Gebrauch Status Anspruch Reaktion Steuer Satz Aspekt Gestalt
  Vorbild Vorgang Kritik Masse Durchschnitt Wachstum Maß Lösung Freiheit Handlung Geschlecht Inhalt Entfernung Faktor Risiko
  Gefühl Sache Lehre Stellung Symbol Streit Vielfalt Durchmesser Prozess Annahme Gedanke Hintergrund Vordergrund Auffassung
  Auftrag Wirklichkeit Schritt Strafe Ansicht Dienst Kontrolle Projekt Verlust Rede Wärme Ordnung Beitrag Stand Bedarf Winkel
  Qualität Sicherheit Kosten Fehler Hinsicht Besitz Gewinn Tat Umfang Wechsel Dauer Blick Breite Dichte Leitung Führung Verbot
  Rang Wunsch Liebe Glück Muster Eindruck Geschmack Nummer Wesentlichen Allgemeinen Verfügung Anschluss Zuge Niveau Wahrheit
  Hunger Not Hitze Kälte Wissen Spaß Traum Schmerz Ruf Absicht Hoffnung Mangel Schuld Lohn Typ Ehre Bestandteil Nachricht
  Bürgerschaft Staatsbürgerschaft Mitgliedschaft Freundschaft Kochen Kombination
