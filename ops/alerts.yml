# Example rules for Prometheus. docs/monitoring.md has each alert's remedy.
# They take the scrape job to be named splitpen.
groups:
  - name: splitpen
    rules:
      - alert: SplitpenDown
        expr: up{job="splitpen"} == 0
        for: 1m
        labels: {severity: page}
        annotations: {summary: "{{ $labels.instance }} does not answer"}
      - alert: SplitpenHsmDown
        expr: splitpen_hsm_up == 0
        for: 1m
        labels: {severity: page}
        annotations: {summary: "{{ $labels.instance }} has lost its HSM"}
      - alert: SplitpenDatabaseDown
        expr: splitpen_database_up == 0
        for: 1m
        labels: {severity: page}
        annotations: {summary: "{{ $labels.instance }} has lost its database"}
      - alert: SplitpenPeerDown
        expr: splitpen_peer_up == 0
        for: 1m
        labels: {severity: page}
        annotations: {summary: "{{ $labels.instance }} is out of touch with {{ $labels.peer }}"}
      - alert: SplitpenPeerFault
        expr: splitpen_peer_faults > 0
        labels: {severity: page}
        annotations: {summary: "{{ $labels.peer }} has broken the protocol"}
      - alert: SplitpenSignaturesFail
        expr: increase(splitpen_requests_total{action="sign", result=~"party-unreachable|.*-unavailable"}[5m]) > 0
        for: 5m
        labels: {severity: page}
        annotations: {summary: "Signatures fail at {{ $labels.instance }}: {{ $labels.result }}"}
      - alert: SplitpenPeerReplicaDown
        expr: splitpen_peer_replica_up == 0
        for: 10m
        labels: {severity: ticket}
        annotations: {summary: "{{ $labels.instance }} passes over {{ $labels.url }}"}
      - alert: SplitpenSignaturesSlow
        expr: histogram_quantile(0.99, rate(splitpen_signature_duration_seconds_bucket[5m])) > 1
        for: 10m
        labels: {severity: ticket}
        annotations: {summary: "More than 1 signature in 100 takes over a second at {{ $labels.instance }}"}
      - alert: SplitpenOverloaded
        expr: increase(splitpen_requests_total{result="overloaded"}[5m]) > 0
        labels: {severity: ticket}
        annotations: {summary: "{{ $labels.instance }} turns requests away"}
      - alert: SplitpenRefusals
        expr: increase(splitpen_requests_total{action="sign", result=~"policy-refused|key-disabled|key-frozen|wrong-pin|pin-locked"}[5m]) > 0
        labels: {severity: ticket}
        annotations: {summary: "{{ $labels.instance }} refuses to sign: {{ $labels.result }}"}
      - alert: SplitpenAlarm
        expr: splitpen_alarms > 0
        labels: {severity: ticket}
        annotations: {summary: "{{ $labels.instance }} has raised an alarm"}
      - alert: SplitpenKeysAtRisk
        expr: splitpen_keys_at_risk > 0
        for: 1h
        labels: {severity: ticket}
        annotations: {summary: "Keys of {{ $labels.instance }} could not be recovered"}
      - alert: SplitpenCertificateEnds
        expr: splitpen_certificate_expiry_timestamp_seconds - time() < 14 * 86400
        labels: {severity: ticket}
        annotations: {summary: "The certificate of {{ $labels.key }} ends within 14 days"}
      - alert: SplitpenDrillDue
        expr: time() - splitpen_drill_timestamp_seconds > 75 * 86400
        labels: {severity: ticket}
        annotations: {summary: "The committee {{ $labels.committee }} needs a drill"}
