"""The writer's three tasks as token ids, for training and inference alike.

<s> select</s></s><mask> # Heading<mask> A * term * is defined.<mask> An aside.</s>
<s> write TYPE</s> HEADING</s><mask> Before.<mask><unk> The sentence.<unk><mask> After.</s>
<s> options</s> QUESTION | ANSWER</s><mask> Before.<mask><unk> The sentence.<unk><mask> After.</s>

The first needs salience alone. The second is answered by `TYPE | ANSWER | QUESTION`, the third by `ONE | TWO | THREE`.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from sgcm.processing.inputs import SGCMProcessor
from sgcm.processing.windows import covering_windows
from sgcm.quiz.outline import Outline

SEPARATOR = " | "
SELECTED_TOGETHER = 320  # tokens


@dataclass(frozen=True)
class Prompt:
    token_ids: list[int]
    lines: list[int | None]  # for each sentence of the input, its place in the outline; None for a heading
    marked: int | None = None

    @property
    def salience_labels(self) -> list[int]:
        return [int(line == self.marked) for line in self.lines]


class Prompts:
    def __init__(self, processor: SGCMProcessor) -> None:
        self.processor, self.config = processor, processor.config

    def select(self, outline: Outline, lines: Iterable[int], starred: bool = True) -> Iterator[Prompt]:
        """Inputs that together hold these sentences, each under its heading."""
        rows: list[tuple[int | None, str]] = []
        heading = ""
        for at in lines:
            if heading != (heading := outline.heading(at)):
                rows.append((None, f"# {heading}"))
            rows.append((at, outline.starred(at) if starred else outline.lines[at].text))
        tokens = self.processor.tokenize(text for _, text in rows)
        for window in covering_windows([len(ids) + 1 for ids in tokens], SELECTED_TOGETHER):
            part = slice(window.start, window.stop)
            if prompt := self._joined("select", "", [at for at, _ in rows[part]], tokens[part]):
                yield prompt

    def write(self, outline: Outline, at: int, question_type: str | None, starred: bool = True) -> Prompt | None:
        lines = outline.around(at)
        texts = [outline.starred(at) if starred and line == at else outline.lines[line].text for line in lines]
        task = f"write {question_type or ''}"
        return self._joined(task, outline.heading(at), lines, self.processor.tokenize(texts), at)

    def options(self, outline: Outline, at: int, question: str, answer: str) -> Prompt | None:
        lines = outline.around(at, before=1)
        tokens = self.processor.tokenize(outline.lines[line].text for line in lines)
        return self._joined("options", question + SEPARATOR + answer, lines, tokens, at)

    def target(self, fields: Iterable[str]) -> list[int]:
        return self.processor.target(SEPARATOR.join(fields), " ")

    def fields(self, sequences: Iterable[Sequence[int]]) -> list[list[str]]:
        return [text.replace(" * ", " ").split(SEPARATOR) for text in self.processor.questions(sequences)]

    def _joined(
        self, task: str, header: str, lines: Sequence[int | None], tokens: list[list[int]], marked: int | None = None
    ) -> Prompt | None:
        """None if the model has too few positions, as it may for text in another script."""
        config = self.config
        task_ids, header_ids = self.processor.tokenize([task, header])
        ids = [config.bos_token_id, *task_ids, config.eos_token_id, *header_ids, config.eos_token_id]
        for line, own in zip(lines, tokens, strict=True):
            marker = [config.answer_token_id] * (marked is not None and line == marked)
            ids += [config.sentence_token_id, *marker, *own, *marker]
        fits = lines and len(ids) < config.max_position_embeddings
        return Prompt([*ids, config.eos_token_id], list(lines), marked) if fits else None
