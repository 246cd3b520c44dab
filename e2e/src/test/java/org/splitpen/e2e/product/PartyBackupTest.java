package org.splitpen.e2e.product;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.splitpen.api.PartyRole;

/** docs/backups.md, at either party. */
@Tag("slow")
class PartyBackupTest {
  private static final String PAGE = "docs/backups.md";

  @ParameterizedTest
  @EnumSource
  void aLostPartyComesBackAndSignsOnlyOnceItIsConfirmed(PartyRole role) throws IOException {
    try (var pair = new Pair()) {
      pair.up();
      Shell admin = pair.shellWithKey("P-256").with("FOLDER", pair.file(role.toString()));
      Shell signer = pair.enrol(admin, "--role signer --key $KEY");
      String own = " --profile \"$FOLDER/admin.profile\"";
      String invitation = admin.ok("splitpen invite late --role auditor" + own).strip();
      admin.ok("cp -p \"$FOLDER/admin.profile\" old.profile");
      var guide =
          new Guide(() -> admin)
              .replacing("splitpen coordinator", "splitpen " + role)
              .replacing("config confirm", "config confirm --yes");

      guide.follow(PAGE, "Make one");
      signer.ok("splitpen sign $KEY message --out forgotten");
      admin.ok("splitpen dev stop $1 --dir \"$PAIR\"; rm -r \"$FOLDER\"", role);
      guide.follow(PAGE, "Bring");
      admin.ok("splitpen dev start $1 --dir \"$PAIR\"", role);

      signer.run("splitpen sign $KEY message --out sig").fails(3, role + " was made again");
      admin.run("splitpen sign $KEY message --out sig").fails(3, "suspended");
      admin.run("splitpen config confirm --yes --profile old.profile").fails(3, "revoked");
      admin.run("splitpen join $1 --profile late.profile", invitation).fails(1, "invitation");
      admin.run("splitpen status > status" + own).fails(3, "config confirm");
      admin
          .run("splitpen config confirm" + own)
          .fails(2, "no terminal", "peer", admin.environment().get("KEY"));
      guide.follow(PAGE, "Confirm");

      signer.ok("splitpen sign $KEY message --out sig");
      assertThat(signer.ok(Openssl.PLAIN + "dgst -sha256 -verify key.pub -signature sig message"))
          .contains("Verified OK");
    }
  }
}
