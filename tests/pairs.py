"""What tests know of the pair in `message_pair`, which only a server or the `pair` fixture imports."""

MODULE = "tests.message_pair"
PAIR = "test-note.utility.submit-reading"
CORRECTED = 51234
MESSAGES = {"corrects": f"Sorry, it is <b>{CORRECTED}</b>.", "chats": "I’ll be home <i>late</i>."}
