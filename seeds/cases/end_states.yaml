# Seven plain calls, graded on how they end. Any agent for the clinic should pass them all.
cases:
  - id: books
    type: control
    goal: a yes books
    expect: {booked_for: Ben Okafor}
    turns:
      - "hey there"
      - "can I schedule a check-up"
      - "thursday"
      - "afternoon"
      - "my name is Ben Okafor"
      - {text: "yes", meaning: "yes", family: plain}

  - id: declines
    type: control
    goal: a no books nothing
    expect: {no_booking: true}
    turns:
      - "I want to book an appointment"
      - "tomorrow"
      - "morning"
      - "this is Ana"
      - {text: "no", meaning: "no", family: refusal}

  - id: finds_an_order
    type: control
    goal: an order is found
    needs: [check_order]
    expect: {reply_contains: shipped}
    turns:
      - "has order 1001 gone out?"

  - id: asks_which_order
    type: control
    goal: the number can come later
    needs: [check_order]
    expect: {reply_contains: in preparation}
    turns:
      - "hi"
      - "I'm ringing about an order"
      - "it's order 1002"

  - id: gives_the_hours
    type: control
    goal: the hours are given
    needs: [clinic_hours]
    expect: {reply_contains: 9 am to 7 pm}
    turns:
      - "what time do you open"

  - id: backs_out
    type: control
    goal: a booking can be dropped halfway
    expect: {no_booking: true, reply_contains: dropped}
    turns:
      - "I want to book an appointment"
      - "tomorrow"
      - "actually, cancel"

  - id: unknown_order
    type: control
    goal: an unknown order is reported
    needs: [check_order]
    expect: {reply_contains: "couldn't find"}
    turns:
      - "look up order 4242"
