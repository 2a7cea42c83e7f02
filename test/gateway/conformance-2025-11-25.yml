# The scenarios of the official suite that fail through the gateway.
server:
  # It passes on no log messages, and does not claim the logging capability.
  - logging-set-level
  - tools-call-with-logging
  # It offers its servers no sampling.
  - tools-call-sampling
  # It passes on no subscriptions to resources, and does not claim that capability.
  - resources-subscribe
  - resources-unsubscribe
