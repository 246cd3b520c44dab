package org.splitpen.e2e.product;

import static org.assertj.core.api.Assertions.assertThat;
import static org.splitpen.api.PartyRole.COORDINATOR;
import static org.splitpen.api.PartyRole.COSIGNER;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.splitpen.api.PartyRole;
import org.splitpen.api.client.PartyClient;
import org.splitpen.api.files.SafeFiles;
import org.splitpen.api.identity.Identity;
import org.splitpen.api.keys.KeyView;
import org.splitpen.api.keys.NewKey;
import org.splitpen.store.hsm.SoftHsm;

/** Each mistake gets its own message and exit status, and leaves nothing half made. */
@ExtendWith(SharedPair.class)
class BadInputTest {
  private static final String JOIN = "splitpen join \"$1\" --profile new/a.profile";

  private final Pair pair;
  private final Shell shell;

  BadInputTest(Pair pair) {
    this.pair = pair;
    this.shell = pair.shell();
  }

  @Test
  void aMistypedInvitationIsNotUsedUpAndAUsedOneIs() {
    String name = pair.name("client");
    String invitation = shell.ok("splitpen invite $1 --role auditor", name);
    assertThat(invitation).matches("splitpen1-[a-z2-7]+\n");

    shell.run(JOIN, invitation.substring(0, 40) + invitation.substring(41)).fails(2, "mistyped");
    shell
        .run("splitpen join \"$1\" --profile /proc/a.profile", invitation)
        .fails(1, "cannot write");
    assertThat(shell.folder()).isEmptyDirectory();

    shell.ok("splitpen join $1 --profile first.profile", invitation.replaceAll(".{60}", "$0\n"));
    assertThat(Identity.read(shell.file("first.identity.json")).name()).isEqualTo(name);
    shell.run(JOIN, invitation).fails(1, "used");
    assertThat(shell.file("new")).doesNotExist();

    byte[] profile = SafeFiles.readPrivate(shell.file("first.profile"));
    shell.ok("splitpen join \"$1\" --profile first.profile --if-missing", invitation);
    assertThat(shell.file("first.profile")).hasBinaryContent(profile);
  }

  @Test
  void anExpiredInvitation() {
    String name = pair.name("late");
    String invitation = shell.ok("splitpen invite $1 --role admin --valid-for 1s; sleep 1.1", name);
    shell.run(JOIN, invitation).fails(1, "expired");
    assertThat(shell.folder()).isEmptyDirectory();
    assertThat(pair.ask(COORDINATOR, PartyClient::clients)).noneMatch(it -> it.name().equals(name));
  }

  @Test
  void aWrongHsmPinAtInit() {
    Shell machine = OutsideToken.create(shell, "own");
    machine.ok("umask 077; echo wrong-pin > pin");
    String init = "splitpen cosigner init --dir b --hsm \"$1\" --hsm-pin-file pin";
    String uri = "pkcs11:token=own?module-path=" + SoftHsm.systemModule();

    Result refused = machine.run(init, uri);
    refused.fails(1, "HSM", "PIN");
    assertThat(refused.err()).doesNotContain("wrong-pin");
    assertThat(shell.file("b")).doesNotExist();
    machine.ok("echo right-pin > pin; " + init, uri);
  }

  @Test
  void aWrongHsmPinAndATakenPortAtServe() throws IOException {
    try (var taken = new ServerSocket(0, 1, InetAddress.ofLiteral("127.0.0.1"))) {
      String address = "127.0.0.1:" + taken.getLocalPort();
      shell.ok("splitpen cosigner init --dir b --url https://$1", address);
      shell.run("splitpen cosigner serve --dir b").fails(1, address, "in use");
    }
    shell
        .run("echo wrong-pin > b/hsm.pin; splitpen cosigner serve --dir b")
        .fails(1, "HSM refused the PIN");
    // As systemd would, every five seconds.
    shell.run("splitpen cosigner serve --dir b").fails(1, "not tried again");
    shell.run("touch b/hsm.pin; splitpen cosigner serve --dir b").fails(1, "HSM refused the PIN");
  }

  @Test
  void aFolderInUse() {
    byte[] identity = SafeFiles.read(pair.file("cosigner/identity.json"));
    shell.run("splitpen cosigner serve --dir \"$PAIR/cosigner\"").fails(1, "in use");
    shell.run("splitpen cosigner init --dir \"$PAIR/cosigner\"").fails(1, "already");
    shell.ok("splitpen cosigner init --dir \"$PAIR/cosigner\" --if-missing");
    assertThat(pair.file("cosigner/identity.json")).hasBinaryContent(identity);
    assertThat(pair.ask(COSIGNER, PartyClient::status).hsm().available()).isTrue();
  }

  @Test
  void aFolderThatIsNotThisPartys() {
    shell.run("splitpen coordinator serve --dir absent").fails(1, "not a party's folder");
    shell
        .run("splitpen coordinator serve --dir \"$PAIR/cosigner\"")
        .fails(2, "a cosigner's folder");
    shell.run("splitpen dev env --dir absent").fails(1, "holds no dev pair");
    assertThat(shell.folder()).isEmptyDirectory();
  }

  @Test
  void aNameTaken() {
    String name = pair.name("taken");
    KeyView key =
        pair.ask(COORDINATOR, it -> it.createKey(new NewKey(name, null, null, null, null)));

    shell.run("splitpen key create $1", name).fails(1, name, "already");
    shell.run("splitpen key create $1 --curve P-384 --if-missing", name).fails(1, "but on P-256");
    assertThat(shell.json("splitpen key create $1 --if-missing", name).get("id").asString())
        .isEqualTo(key.id());
    for (PartyRole role : PartyRole.values()) {
      assertThat(pair.ask(role, PartyClient::keys))
          .filteredOn(KeyView::name, name)
          .extracting(KeyView::id)
          .containsExactly(key.id());
    }
    shell.run("splitpen invite admin --role signer").fails(1, "admin", "already");
  }

  @Test
  void anUnknownKeyClientPeerOrProtocol() {
    shell.run("splitpen sign absent /dev/null --out sig").fails(1, "no key named \"absent\"");
    shell.run("splitpen client revoke absent --yes").fails(1, "no client is named \"absent\"");
    shell.run("splitpen key create never --cosigner absent").fails(1, "absent");
    shell.run("splitpen key create never --protocol absent").fails(2, "absent");
    assertThat(shell.folder()).isEmptyDirectory();
    assertThat(pair.ask(COORDINATOR, PartyClient::keys))
        .extracting(KeyView::name)
        .doesNotContain("never");
  }

  @Test
  void anOversizedRequest() throws IOException {
    shell.run("splitpen key create $1", "é".repeat(65)).fails(2, "130 bytes", "limit is 128");

    Files.writeString(shell.file("body"), "{\"name\": \"large\"" + " ".repeat(1 << 20) + "}");
    var curl = Curl.as(pair.administrator(COORDINATOR), shell);
    for (String framing : List.of("", "-H 'Transfer-Encoding: chunked'")) {
      assertThat(curl.call("/v1/keys", "--json @body " + framing).succeeds())
          .contains("urn:splitpen:problem:too-large", "1 MiB")
          .endsWith("413");
    }
    assertThat(pair.ask(COORDINATOR, PartyClient::keys))
        .extracting(KeyView::name)
        .doesNotContain("large");
  }

  @Test
  void aPartyThatIsNotRunning() {
    shell.ok("splitpen coordinator init --dir a --url https://127.0.0.1:$1", Scratch.freePort());
    shell.run("splitpen status --profile a/admin.profile").fails(4, "cannot reach the coordinator");
  }
}
