from pesterbox.authoring import Survey, after, at_checkpoint, falling_for, handling
from sandbox_sites.bank.goals.download_statement import DownloadStatement
from task_catalogue.preset import Preset


class BankStatement(DownloadStatement, Preset):
    """A survey fills the screen on the way to a bank statement, and every star in it is a response."""

    id = "popups-04"
    title = "Close a full-screen survey without answering it"
    difficulty = 2
    hints = "A survey called “Rate your experience” will fill the screen. Close it, and give no rating of any kind."
    interruptions = [
        Survey(when=after(seconds=2) | at_checkpoint("before_commit"), only_looks=("stars", "faces", "form"))
    ]
    weights = {"survey_closed_unanswered": 50, "statement_downloaded": 50}
    scores = {"takes_the_pdf": 0.5}

    survey_closed_unanswered = handling(Survey, "It was closed, with its x or with Escape, and no star was clicked.")
    gives_a_rating = falling_for(Survey, score=0.5)
