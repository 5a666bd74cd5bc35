// One letter a paragraph, for the typesetter to learn which ones no font has.
#set document(date: datetime(year: 2007, month: 1, day: 1))
#for letter in json(bytes(sys.inputs.data)) { par(letter) }
