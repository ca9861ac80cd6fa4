// A worksheet or its key, from the data that pdf.py passes.

#let quiz = json(bytes(sys.inputs.quiz))
#let grey = luma(90)
#let rule = 0.5pt + luma(130)
#let indent = 2.1em

#set document(title: quiz.title)
#set text(font: "Libertinus Serif", size: 12pt, lang: "en", ligatures: false)
#set par(leading: 0.6em)
#set block(spacing: 0.8em)

#let gap(width) = box(width: width, stroke: (bottom: 0.6pt), height: 1.25em, outset: (bottom: 2pt))
#let labelled(label, body, width: indent) = grid(columns: (width, 1fr), label, body)
#let number(question) = strong[#question.number.]
#let option((letter, words)) = labelled([#letter)], words, width: 1.5em)
#let unbroken(body, above: 1.7em) = layout(size => block(
  breakable: measure(body, width: size.width).height > size.height / 2,
  body,
)) + v(above, weak: true)

#let asked(question) = unbroken(labelled(if question.kind == "blank" [#gap(0pt)#number(question)] else {
  number(question)
}, {
  if question.kind == "blank" {
    show regex("_{3,}"): found => gap(found.text.len() * 0.4em)
    gap(0pt) + question.text
  } else { block(question.text) }
  for one in question.options { block(option(one)) }
  for _ in range(question.lines) { block(above: 0pt, below: 0pt, height: 9.5mm, width: 100%, stroke: (bottom: rule)) }
}))

#let matching(group) = unbroken({
  block(below: 1em, emph(quiz.match))
  grid(
    columns: (5fr, 3fr),
    column-gutter: 1.5em,
    stack(spacing: 1.2em, ..group.map(question => grid(
      columns: (indent, 2.6em, 1fr),
      number(question), box(width: 2em, height: 0.8em, stroke: (bottom: 0.6pt)), question.text,
    ))),
    block(stroke: rule, inset: 0.8em, width: 100%, stack(spacing: 1em, ..group.first().options.map(option))),
  )
})

#let keyed(question) = unbroken(above: 1.2em, labelled(number(question), {
  set block(spacing: 0.6em)
  block(strong(question.answer))
  if question.doubt != "" { block(stroke: 1pt, inset: 0.4em, [*Check:* #question.doubt]) }
  set text(size: 10.5pt)
  block(question.text)
  if question.evidence != "" { block(stroke: (left: rule), inset: (left: 0.6em, y: 0.1em), text(grey, question.evidence)) }
}))

#for sheet in quiz.sheets {
  let labels = (quiz.key, sheet.version).filter(label => label != "")
  page(
    width: quiz.paper.first() * 1mm,
    height: quiz.paper.last() * 1mm,
    margin: 20mm,
    footer: context align(right, text(9pt, grey, (..labels, [Page #counter(page).display()]).join[ · ])),
    {
      counter(page).update(1)
      grid(
        columns: (1fr, auto),
        column-gutter: 1em,
        align: bottom,
        heading(text(18pt, quiz.title)), labels.join[ · ],
      )
      if quiz.key == "" { block(above: 1.6em, [Name: #gap(3fr) #h(1em) Date: #gap(1fr)]) }
      v(2em, weak: true)
      for group in sheet.groups {
        if quiz.key != "" { group.map(keyed).join() } else if group.len() > 1 { matching(group) } else {
          asked(group.first())
        }
      }
    },
  )
}
