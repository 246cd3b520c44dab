package org.splitpen.e2e.product;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class CosignersGuideTest {
  private static final String PAGE = "docs/cosigners.md";
  private static final String WORDS =
      "$(splitpen ceremony status /media/stick/repair --json | sed -n 's/.*\"words\" *: *\"\\([^\"]*\\)\".*/\\1/p')";

  @Test
  void opensslSignsThroughTheLossOfEitherCosignerAndARepair(@TempDir Path stick)
      throws IOException {
    try (var scratch = new Scratch()) {
      Shell coordinator = scratch.shell();
      Shell east = scratch.shell();
      Shell west = scratch.shell();
      var guide =
          new Guide(scratch::shell)
              .with("the coordinator", coordinator)
              .with("east", east)
              .with("west", west)
              .replacing("holder add ", "holder add --yes ")
              .replacing("ceremony next ", "ceremony next --words \"" + WORDS + "\" ")
              .replacing("/media/stick", stick.toString());
      for (String host : List.of("east", "west", "new", "sign")) {
        guide.replacing(
            host + ".example.com:" + (host.equals("sign") ? 7443 : 7444),
            "127.0.0.1:" + Scratch.freePort());
      }
      guide.follow(PAGE, "Make");
      Shell admin =
          scratch.shell().with("SPLITPEN_PROFILE", coordinator.file("party/admin.profile"));
      admin.ok(
          """
          splitpen setup openssl web --dir tool
          splitpen key uri web --pem > key.pem
          splitpen key public web > key.pub
          echo "a message" > message
          """);
      Shell web = admin.with("OPENSSL_CONF", admin.file("tool/openssl.cnf"));
      Openssl.assertSigns(web);

      east.ok("kill -STOP \"$(cat party.pid)\"");
      Openssl.assertSigns(web);
      assertThat(web.ok("splitpen doctor --no-sign")).contains("west answers");
      east.ok("kill -CONT \"$(cat party.pid)\"");
      await()
          .atMost(Duration.ofSeconds(30))
          .until(() -> web.run("splitpen doctor --no-sign").out().contains("east answers"));
      guide.follow(PAGE, "Audit");

      east.ok("kill -KILL \"$(cat party.pid)\"; rm -r party");
      Openssl.assertSigns(web);
      assertThat(guide.follow(PAGE, "Repair")).contains("finished, and verified");
      await()
          .atMost(Duration.ofSeconds(60))
          .until(() -> web.json("splitpen key show web").get("epoch").asInt() == 2);

      west.ok("kill -KILL \"$(cat party.pid)\"");
      Openssl.assertSigns(web);
    }
  }
}
