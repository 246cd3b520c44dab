package org.splitpen.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.splitpen.api.keys.KeyView;

class KeyViewTest {
  private static final String HONEST =
      """
      {"id": "0f0f0f0f0f0f0f0f0f0f0f0f0f0f0f0f", "name": "web", "curve": "P-256", "protocol": "xue-ot",
       "epoch": 1, "enabled": true, "backed_up": false, "public_key": "04", "cka_id": "c0",
       "created": "2026-01-01T00:00:00Z", "holders": [], "imported": false}
      """;

  @ParameterizedTest
  @CsvSource({"0f0f0f0f0f0f0f0f0f0f0f0f0f0f0f0f, 0f\\nrm -r ~", "web, web\\nInclude x", "c0, ../x"})
  void aPartyCannotSlipALineOrAPathIntoAKey(String honest, String hostile) {
    assertThat(Json.MAPPER.readValue(HONEST, KeyView.class).name()).isEqualTo("web");
    assertThatThrownBy(() -> Json.MAPPER.readValue(HONEST.replace(honest, hostile), KeyView.class))
        .hasRootCauseInstanceOf(IllegalArgumentException.class);
  }
}
