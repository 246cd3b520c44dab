package org.splitpen.e2e.product;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.splitpen.api.PartyRole;
import org.splitpen.store.folder.PartyFolder;
import org.splitpen.store.hsm.SoftHsm;

/** docs/moving.md, at either party, to a token outside its folder. */
@Tag("slow")
class MovingTest {
  private static final String PAGE = "docs/moving.md";
  private static final String HSM =
      "--hsm 'pkcs11:token=production?module-path=%s' --hsm-pin-file hsm.pin"
          .formatted(SoftHsm.systemModule());

  private static Shell machineOf(Pair pair, PartyRole role) {
    return OutsideToken.create(pair.otherMachine(), "production")
        .with("ROLE", role)
        .with("FOLDER", pair.file(role.toString()));
  }

  private static void assertSigns(Shell signer) {
    signer.ok("splitpen sign $KEY message --out sig");
    assertThat(signer.ok(Openssl.PLAIN + "dgst -sha256 -verify key.pub -signature sig message"))
        .contains("Verified OK");
  }

  @ParameterizedTest
  @EnumSource
  void aPartyMovesAndSignsUnderTheSamePublicKey(PartyRole role) throws IOException {
    try (var pair = new Pair()) {
      pair.up();
      boolean coordinator = role == PartyRole.COORDINATOR;
      Shell admin = pair.shellWithKey("P-256");
      admin.ok("splitpen key create other --curve secp256k1; (umask 077; echo 4321 > pin)");
      Shell signer =
          pair.enrol(admin, "--role signer --key $KEY --pin-file pin").with("SPLITPEN_PIN", "4321");
      Shell atCosigner = admin.with("SPLITPEN_PROFILE", pair.file("cosigner/admin.profile"));
      Shell client = coordinator ? signer : pair.enrol(atCosigner, "--role auditor");
      Shell peer = coordinator ? atCosigner : admin;
      assertSigns(signer);
      (coordinator ? admin : atCosigner).ok("splitpen audit archive");
      assertSigns(signer);

      Shell machine = machineOf(pair, role).with("PEERS_EXPORT", peer.file("peer.jsonl"));
      String move = "splitpen $ROLE move --dir \"$FOLDER\" --to party";
      machine.run(move).fails(2, "destroys its keys in the old HSM", "no terminal");
      machine.run(move + " --yes").fails(1, "in use");
      admin.ok("splitpen dev stop $1 --dir \"$PAIR\"", role);
      machine
          .run(
              "echo wrong > bad; chmod 600 bad; "
                  + move
                  + " --yes "
                  + HSM.replace("hsm.pin", "bad"))
          .fails(1, "PIN");
      assertThat(machine.file("party")).doesNotExist();

      var guide =
          new Guide(() -> machine)
              .with(coordinator ? "the cosigner" : "the coordinator", script -> peer.ok(script))
              .with("the " + role, machine)
              .with("each client", script -> client.with("NEW", machine.file("party")).ok(script))
              .replacing("/opt/hsm/pkcs11.so", SoftHsm.systemModule().toString())
              .replacing(
                  "https://splitpen.example.com:7443",
                  PartyFolder.at(pair.file(role.toString())).config().url())
              .replacing("--to party", "--to party --yes")
              .replacing("rejoin", "rejoin --yes")
              .replacing("--all", "--all --yes");
      guide.follow(PAGE, "1");
      machine
          .run("splitpen $ROLE serve --dir \"$FOLDER\"")
          .fails(1, "has moved to " + machine.file("party"));
      machine.ok("rm -r \"$FOLDER\"");
      signer.run("splitpen sign $KEY message --out sig").fails(4, role.toString());

      guide.follow(PAGE, "[23]");
      assertSigns(signer);
      signer
          .with("SPLITPEN_PIN", "1111")
          .run("splitpen sign $KEY message --out sig")
          .fails(3, "PIN");
      client.ok("splitpen key list");
      guide.follow(PAGE, "4");
      // The coordinator may have refreshed it by itself first.
      assertThat(peer.json("splitpen key show other").get("epoch").asInt()).isBetween(2, 3);
      assertSigns(signer);

      peer.ok("splitpen audit export --out peer.jsonl");
      guide.follow(PAGE, "5");
      assertThat(
              machine
                  .json("splitpen audit verify party/audit party.jsonl \"$PEERS_EXPORT\"")
                  .get("matched")
                  .asInt())
          .isEqualTo(4);
      machine.ok("splitpen audit find \"$1\" --in party/audit", signer.file("message"));
    }
  }

  /** Each run is killed a little later than the one before, until one ends by itself. */
  @Test
  void aMoveThatIsKilledAgainAndAgainLosesNoKey() throws IOException {
    try (var pair = new Pair()) {
      pair.up();
      Shell admin = pair.shellWithKey("P-256");
      admin.ok("splitpen dev stop cosigner --dir \"$PAIR\"");
      Shell machine = machineOf(pair, PartyRole.COSIGNER);
      String move = "splitpen cosigner move --dir \"$FOLDER\" --to party --yes " + HSM;
      machine.ok("cp tokens/*/token.object spare");
      int drafts = 0;
      for (int millis = 400; ; millis += 100) {
        Result run = machine.run("timeout -s KILL $1 " + move, millis / 1000.0);
        if (run.status() != 137) {
          run.succeeds();
          break;
        }
        // Unlike a device, a SoftHSM that is not the party's own is lost if a login is killed.
        machine.ok("file=(tokens/*/token.object); [[ -s $file ]] || cp spare $file");
        drafts += Files.exists(machine.file("party/moving.json")) ? 1 : 0;
      }
      assertThat(drafts).isPositive();
      assertThat(
              machine.ok(
                  "pkcs11-tool --module $1 --token-label production --pin $(< hsm.pin) -O | grep splitpen/",
                  SoftHsm.systemModule()))
          .as("init's five objects, and a key's")
          .hasLineCount(6);

      machine.ok(
          "splitpen cosigner serve --dir party 2> log & until grep -q ready log; do sleep 0.2; done");
      admin.ok(
          "splitpen pair --replace \"$(splitpen invite coordinator --role coordinator --replace --profile \"$1\")\"",
          machine.file("party/admin.profile"));
      assertSigns(admin);
    }
  }
}
