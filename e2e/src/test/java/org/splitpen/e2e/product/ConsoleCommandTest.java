package org.splitpen.e2e.product;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** The built command and servers, with curl for a browser. */
@ExtendWith(SharedPair.class)
class ConsoleCommandTest {
  @Test
  void theInstallationServesPagesAndSaysWhenItsPortIsTaken(Pair pair) {
    String script =
        """
        mkfifo address
        splitpen console > address & console=$!
        trap 'kill $console' EXIT
        read -r url < address
        home=$(curl -fsS -c jar -o /dev/null -w '%{redirect_url}' "$url")
        curl -fsS -b jar "$home" "${home}style.css"
        port=${url##*:}
        ! splitpen console --port "${port%%/*}" 2>&1
        """;
    assertThat(pair.shell().ok(script))
        .contains("Can we sign?", "Could we recover?", "give another --port");
  }
}
