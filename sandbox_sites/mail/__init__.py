"""This site is Wrenpost, webmail with folders, search, attachments and drafts that save themselves."""
