# The scenarios and checks of the official suite that fail through the gateway. The tasks-* scenarios fail too, and do
# not count: tasks are an extension, which the gateway does not offer.
server:
  # These need sampling or roots, which it does not offer its servers.
  - input-required-result-basic-sampling
  - input-required-result-basic-list-roots
  - input-required-result-multiple-input-requests
  - input-required-result-capability-check
  # No call needs a capability of the client: a question that the client cannot put leaves its run paused.
  - server-stateless:sep-2575-server-rejects-undeclared-capability
  - server-stateless:sep-2575-missing-capability-http-400
  # It announces a change of prompts when it reloads, and not when a server's own list changes.
  - server-stateless:sep-2575-server-sends-prompts-list-changed-on-subscription
  # The scenario sends a reply with no request state. Such a reply answers no form, so the gateway asks again.
  - input-required-result-ignore-extra-params
