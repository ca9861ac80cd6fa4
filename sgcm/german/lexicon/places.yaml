# Names by the noun that asks for them, as in "in welchem Land". Model-labelled.
# A name that is not listed is a town if its word vector is nearest to the towns'.
Land: >-
  Afghanistan Ägypten Albanien Algerien Andorra Angola Argentinien Armenien Aserbaidschan Äthiopien Australien Bahrain
  Bangladesch Belarus Belgien Belize Benin Bhutan Birma Bolivien Bosnien Botswana Brasilien Brunei Bulgarien Burundi Chile
  China Dänemark DDR Deutschland Dschibuti Ecuador Elfenbeinküste England Eritrea Estland Fidschi Finnland Frankreich
  Gabun Gambia Georgien Ghana Griechenland Großbritannien Guatemala Guinea Guyana Haiti Honduras Indien Indonesien Irak
  Iran Irland Island Israel Italien Jamaika Japan Jemen Jordanien Jugoslawien Kambodscha Kamerun Kanada Kasachstan Katar
  Kenia Kirgisistan Kolumbien Kongo Korea Kosovo Kroatien Kuba Kuwait Laos Lesotho Lettland Libanon Liberia Libyen
  Liechtenstein Litauen Luxemburg Madagaskar Malawi Malaysia Mali Malta Marokko Mauretanien Mauritius Mazedonien Mexiko
  Moldawien Monaco Mongolei Montenegro Mosambik Myanmar Namibia Nepal Neuseeland Nicaragua Niederlande Niederlanden Niger
  Nigeria Nordirland Nordkorea Norwegen Oman Österreich Pakistan Palästina Panama Papua-Neuguinea Paraguay Persien Peru
  Philippinen Polen Portugal Preußen Ruanda Rumänien Russland Sambia Samoa Saudi-Arabien Schottland Schweden Schweiz
  Senegal Serbien Simbabwe Singapur Slowakei Slowenien Somalia Sowjetunion Spanien Südafrika Sudan Südkorea Suriname Syrien
  Tadschikistan Taiwan Tansania Thailand Togo Tonga Tschad Tschechien Tschechoslowakei Tunesien Türkei Turkmenistan UdSSR
  Uganda Ukraine Ungarn Uruguay USA Usbekistan Venezuela Vietnam Wales Weißrussland Zypern
Bundesstaat: >-
  Alabama Alaska Arizona Arkansas Carolina Colorado Connecticut Dakota Delaware Florida Georgia Hawaii Idaho Illinois
  Indiana Iowa Kalifornien Kansas Kentucky Louisiana Maine Maryland Massachusetts Michigan Minnesota Missouri Montana
  Nebraska Nevada Ohio Oklahoma Oregon Pennsylvania Tennessee Texas Utah Vermont Virginia Wisconsin Wyoming
Gebiet: >-
  Afrika Amerika Antarktis Arktis Asien Europa Nordamerika Südamerika Ozeanien Sibirien Skandinavien Karibik Balkan Bayern
  Toskana Sizilien Ostsee Mittelmeer Himalaya Alpen Pazifik Atlantik Sahara
Stadt: >-
  Paris Hamburg Tokio Chicago Moskau Kairo Mailand Wien Sydney Istanbul Boston Madrid Manchester Schanghai Rom Berlin
  London Peking
