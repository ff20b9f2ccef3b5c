"""The engine decides what interrupts a page, and when. It knows no task and no site."""
