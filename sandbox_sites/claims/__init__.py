"""This site is Hearthside Mutual, a home insurer's claim form, in three steps, which needs no account."""
