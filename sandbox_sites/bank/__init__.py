"""This site is Quillstone Bank, three accounts, their transactions and their monthly statements."""
