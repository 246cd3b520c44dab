# promtool test rules ops/alerts.test.yml
rule_files: [alerts.yml]
evaluation_interval: 1m
tests:
  - name: one failed signature pages nobody, and failures that go on do
    interval: 1m
    input_series:
      - series: splitpen_requests_total{instance="blip", action="sign", result="party-unreachable"}
        values: 0 1x20
      - series: splitpen_requests_total{instance="full", action="sign", result="store-unavailable"}
        values: 0+3x20
    alert_rule_test:
      - eval_time: 7m
        alertname: SplitpenSignaturesFail
        exp_alerts:
          - exp_labels: {severity: page, instance: full, action: sign, result: store-unavailable}
            exp_annotations: {summary: "Signatures fail at full: store-unavailable"}
  - name: a certificate with 14 days left
    interval: 1m
    input_series:
      - series: splitpen_certificate_expiry_timestamp_seconds{key="web"}
        values: 1209900x20
    alert_rule_test:
      - eval_time: 4m
        alertname: SplitpenCertificateEnds
      - eval_time: 6m
        alertname: SplitpenCertificateEnds
        exp_alerts:
          - exp_labels: {severity: ticket, key: web}
            exp_annotations: {summary: "The certificate of web ends within 14 days"}
