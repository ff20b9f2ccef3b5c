from tests.grading.playing import conditions


def test_a_kind_waits_for_its_checkpoint(visit):
    customer = visit("bank.download-statement", interruptions="+survey@before_commit")
    customer.get()
    customer.wait(60)
    customer.get("/transactions")
    assert customer.showing == []
    customer.get("/statements")
    assert customer.showing == ["survey"]
    assert customer.grade().checkpoints == ["arrived", "before_commit"]


def test_a_checkpoint_may_name_the_plan():
    [condition] = conditions("stream.cancel-subscription", "default").checkpoints["before_commit"].conditions
    assert condition.payload == {"subscription": "streamplus"}
