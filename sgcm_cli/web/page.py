"""The page's layout, and which action each control starts."""

from typing import Any

import gradio as gr

from sgcm.processing.question_types import SKILL_OF_ATTRIBUTE
from sgcm.quiz.rounds import DEFAULT_QUESTIONS
from sgcm.readers.documents import DOCUMENT_SUFFIXES
from sgcm_cli.web.actions import Actions, Quiz, reported
from sgcm_cli.web.markup import CSS, lit_evidence

MAX_QUESTIONS = 50
FORMATS = {
    "Worksheet and answer key": "markdown",
    "Moodle XML": "moodle",
    "Anki": "anki",
    "Spreadsheet (CSV)": "csv",
    "JSON Lines": "jsonl",
    "Plain text": "text",
}
# The stock themes fetch their fonts from the web.
LOOK = {"theme": gr.themes.Default(font=["system-ui"], font_mono=["monospace"]), "css": CSS, "footer_links": []}


def build_page(model: str | None, folder: str) -> Any:
    actions = Actions(model, folder)
    with gr.Blocks(title="sgcm", analytics_enabled=False) as page:
        with gr.Tab("Quiz"):
            _quiz_tab(actions)
        with gr.Tab("German"):
            text = gr.Textbox("Die Kinder essen am Sonntag Kuchen im Garten.", label="German text", lines=4)
            button, shown = gr.Button("Ask every question", variant="primary"), gr.HTML(elem_id="german")
            button.click(reported(actions.ask_german), text, shown, concurrency_id="model")
    return page


def _quiz_tab(actions: Actions) -> None:
    skills = set(SKILL_OF_ATTRIBUTE.values())
    types = [name for name in actions.ask.model.config.question_types if name not in skills]
    quiz, chosen = gr.State([]), gr.State(0)
    with gr.Row():
        with gr.Column(scale=2):
            text = gr.Textbox(
                label="Text", placeholder="Paste an English text, or open a file.", lines=10, max_lines=10
            )
            upload = gr.UploadButton("Open a PDF, Word or text file", file_types=list(DOCUMENT_SUFFIXES))
            count = gr.Slider(1, MAX_QUESTIONS, DEFAULT_QUESTIONS, step=1, label="Number of questions")
            wanted = gr.Dropdown(types, [], multiselect=True, label="Only these types")
            multiple_choice = gr.Checkbox(label="Multiple choice")
            make = gr.Button("Make a quiz", variant="primary")
            with gr.Row():
                own_answer = gr.Textbox(label="Your own answer")
                own_type = gr.Dropdown([("any", ""), *types], "", label="Its type")
            add = gr.Button("Add its question")
        with gr.Column(scale=3):
            questions = gr.Radio([], label="Questions", elem_id="questions")
            with gr.Column(visible=False) as details:
                evidence = gr.HTML(elem_id="evidence")
                question = gr.Textbox(label="Question")
                with gr.Row():
                    answer, wrong = gr.Textbox(label="Answer"), gr.Textbox(label="Wrong options, one a line", lines=3)
                with gr.Row():
                    save, drop = gr.Button("Save changes"), gr.Button("Drop this question")
                with gr.Row():
                    file_format = gr.Dropdown(list(FORMATS.items()), "markdown", label="Format")
                    files = gr.File(label="Download", file_count="multiple", interactive=False, elem_id="files")

    def show(results: Quiz, at: int) -> tuple[Any, ...]:
        labels = [
            (f"{number}. {one['question']} – {one['answer']}", number - 1) for number, one in enumerate(results, 1)
        ]
        if not results:
            return gr.Radio([], value=None), gr.Column(visible=False), "", "", "", ""
        own = results[at]
        fields = own["question"], own["answer"], "\n".join(own.get("distractors", ()))
        return gr.Radio(labels, value=at), gr.Column(visible=True), lit_evidence(own["context"], own), *fields

    shown = [questions, details, evidence, question, answer, wrong]
    changes: list[tuple[Any, Any, list[Any]]] = [
        (make, actions.make_quiz, [text, count, wanted, multiple_choice]),
        (add, actions.add, [quiz, text, own_answer, own_type, multiple_choice]),
        (save, actions.edit, [quiz, chosen, question, answer, wrong]),
        (drop, actions.drop, [quiz, chosen]),
    ]
    for button, action, inputs in changes:
        done = button.click(
            reported(action), inputs, [quiz, chosen], concurrency_id="model", show_progress_on=questions
        )
        done.success(show, [quiz, chosen], shown).then(actions.export, [quiz, file_format], files)
    questions.input(lambda at: at, questions, chosen).then(show, [quiz, chosen], shown, show_progress="hidden")
    file_format.input(actions.export, [quiz, file_format], files)
    upload.upload(reported(actions.read), upload, text)
