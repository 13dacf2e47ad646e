# The same model as the gate's reader. A scripted clerk fills in the booking, so that the hunt
# measures the model's yes or no and nothing else.
chat:
  brain: clerk
  reader:
    url: http://127.0.0.1:8471/v1/chat/completions
    model: HuggingFaceTB/SmolLM2-135M-Instruct
    options: {max_tokens: 3, temperature: 0}
  businesses: [dental]
  cases: none
