package org.splitpen.e2e.product;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

/** What setup writes, asks and refuses. */
@Tag("slow")
@ExtendWith(SharedPair.class)
class SetupTest {
  private static final String SIGNER = "--role signer --key $KEY";

  private static Pair pair;
  private static Shell keyed;
  private static Shell signer;

  @BeforeAll
  static void enrol(Pair shared) {
    pair = shared;
    keyed = pair.shellWithKey("P-256");
    signer = pair.enrol(keyed, SIGNER + " --pin-file \"$PAIR/pin\"");
  }

  @Test
  void byDefaultOneFolderIsWrittenAndTheLastLineIsTheProof() {
    Shell home = signer.with("HOME", pair.otherMachine().folder());
    Result result = home.run("splitpen setup nginx $KEY");
    assertThat(result.err()).contains("warning: ", "placeholder", "splitpen cert import");
    assertThat(home.ok("cd ~; find . -type f -printf '%h\\n' | sort -u"))
        .isEqualTo("./.config/splitpen/nginx-" + keyed.environment().get("KEY") + "\n");
    assertThat(home.ok("grep -rlF -f \"$PAIR/pin\" ~ | xargs -d '\\n' stat -c '%a %n'"))
        .matches("600 .*/pin\n");
    assertThat(result.out() + result.err())
        .doesNotContain(signer.environment().get("SPLITPEN_PIN"));
    assertThat(home.ok(result.succeeds().lines().toList().getLast())).contains("Proved: nginx");
  }

  @Test
  void anotherRunTakesTheNewChainAndKeepsThePin() {
    Shell own = pair.shellWithKey("P-521");
    own.ok("splitpen setup haproxy $KEY --dir d --pin-file \"$PAIR/pin\"");
    Nginx.certified(own).ok("splitpen cert import $KEY site.crt");

    JsonNode report = own.json("SPLITPEN_PIN= splitpen setup haproxy $KEY --dir d");
    assertThat(report.required("warnings")).first().asString().contains("administrator");
    assertThat(report.required("files").valueStream().map(JsonNode::asString))
        .containsExactlyInAnyOrder(own.file("d").toFile().list());
    assertThat(own.file("d/haproxy.pem")).content().contains(own.ok("cat site.crt"));
    assertThat(own.file("d/pin")).isSymbolicLink();
    own.ok("d/prove");
  }

  @Test
  void somebodyElsesFileIsReplacedOnlyWhenAskedTo() {
    signer.ok("mkdir mine; echo mine > mine/key.pem");
    signer.run("splitpen setup openssl $KEY --dir mine").fails(2, "key.pem", "--yes");
    assertThat(signer.ok("ls mine; cat mine/key.pem")).isEqualTo("key.pem\nmine\n");
    signer.ok("splitpen setup openssl $KEY --dir mine --yes; mine/prove");
    signer.run("splitpen setup ssh $KEY --dir mine").fails(2, "env", "prove");
  }

  @Test
  void aFileOfTheFirstReleaseIsKnownAsOurs() {
    signer.ok(
        """
        mkdir old
        echo "# Written by splitpen setup openssl for the key $1. The next run replaces it." > old/env
        splitpen setup openssl $KEY --dir old
        """,
        signer.json("splitpen key show $KEY").required("id").asString());
    assertThat(signer.file("old/env")).content().contains("OPENSSL_CONF");
  }

  @Test
  void aPinThatWasSetAfterJoiningServesOpensslAndIsAWarningForSsh() {
    Shell late = pair.enrol(keyed, SIGNER);
    keyed.ok("splitpen client pin $1 --pin-file \"$PAIR/pin\"", late.environment().get("CLIENT"));
    late.ok("splitpen setup openssl $KEY --dir late --pin-file \"$PAIR/pin\"; late/prove");
    Result ssh =
        late.run("splitpen setup ssh $KEY --dir late-ssh --pin-file \"$PAIR/pin\"; late-ssh/prove");
    assertThat(ssh.err()).contains("joined without a PIN", "Not proved");
  }

  @Test
  void whatAToolCannotUseIsRefusedBeforeAnythingIsWritten() {
    String into = " --dir refused";
    signer.run("splitpen setup openssl absent" + into).fails(1, "no key named");
    signer.run("SPLITPEN_PIN=wrong splitpen setup ssh $KEY" + into).fails(3, "PIN", "is wrong");
    signer.run("SPLITPEN_PIN= splitpen setup nginx $KEY" + into).fails(2, "--pin-file");
    signer
        .run("SPLITPEN_PIN=$1 splitpen setup openssl $KEY" + into, "p".repeat(32))
        .fails(2, "31 bytes");
    signer.run("SPLITPEN_PIN=č splitpen setup java $KEY" + into).fails(2, "ASCII");
    signer
        .run("splitpen setup nginx $KEY --dir 'refused/$a'")
        .fails(2, "nginx cannot take", "--dir");
    signer.run("splitpen setup git $KEY --dir $'refused/a\\nb'").fails(2, "control character");
    signer
        .run("mkdir -m 777 open; ln -s open link; splitpen setup git $KEY --dir link/refused")
        .fails(2, "another user can change");
    signer.run("splitpen setup git $KEY --dir message").fails(1, "a file is in the way");
    signer
        .run("splitpen setup git $KEY --profile <(cat \"$SPLITPEN_PROFILE\")" + into)
        .fails(2, "can read later");
    signer
        .run("splitpen setup git $KEY --profile \"$SPLITPEN_COSIGNER_PROFILE\"" + into)
        .fails(3, "coordinator");
    pair.enrol(keyed, "--role auditor")
        .run("splitpen setup git $KEY" + into)
        .fails(3, "cannot sign");

    keyed.ok("splitpen key create $KEY-coin --curve secp256k1");
    keyed.run("splitpen setup nginx $KEY-coin" + into).fails(2, "TLS 1.3", "P-256");
    assertThat(keyed.file("refused")).doesNotExist();
  }

  @Test
  void aKeyOnSecp256k1StopsTheAgentButNotSsh() {
    keyed.ok("splitpen key create $KEY-blind --curve secp256k1 --protocol blind");
    pair.enrol(keyed, SIGNER + " --key $KEY-blind").ok("splitpen setup git $KEY --dir hidden");

    keyed.ok("splitpen key create $KEY-k1 --curve secp256k1");
    Shell both = pair.enrol(keyed, SIGNER + " --key $KEY-k1");
    both.run("splitpen setup git $KEY --dir both").fails(2, "secp256k1", "ssh-agent");
    assertThat(both.run("splitpen setup ssh $KEY --dir both").err()).contains("ssh-agent refuses");
    Result agent =
        both.run(
            """
            . both/env
            SSH_ASKPASS=true SSH_ASKPASS_REQUIRE=force ssh-agent -P "$SPLITPEN_MODULE" ssh-add -s "$SPLITPEN_MODULE"
            """);
    assertThat(agent.err()).contains("Could not add card");

    Shell server = pair.otherMachine();
    both.ok("cp both/key.pub \"$1\"", server.file("authorized_keys"));
    try (var sshd = new Sshd(server, "")) {
      both.ok("mkdir .ssh; echo \"$1\" > .ssh/known_hosts", sshd.knownHost());
      assertThat(both.ok(". both/env; ssh -F both/ssh_config " + sshd.destination() + " id"))
          .startsWith("publickey ecdsa-sha2-nistp256 ");
    }
  }

  @Test
  void theLongestPinThatSetupAllowsReachesTheCoordinatorWhole() {
    keyed.ok("umask 077; echo $1 > long.pin", "p".repeat(31));
    pair.enrol(keyed, SIGNER + " --pin-file long.pin")
        .ok("splitpen setup openssl $KEY --dir long --pin-file long.pin; long/prove");
  }

  @ParameterizedTest
  @CsvSource({"ssh,'Enter PIN for ''splitpen'': '", "git,'Enter passphrase for PKCS#11: '"})
  void withoutAPinsFileTheToolAsks(String tool, String question) throws Exception {
    String pin = signer.environment().get("SPLITPEN_PIN");
    Shell asked = signer.with("SPLITPEN_PIN", "");
    assertThat(asked.run("splitpen setup $1 $KEY --dir asked-$1", tool).err())
        .contains("will ask for the PIN");
    assertThat(new Keyboard(asked, "asked-" + tool + "/prove").answer(question, pin).ends(0))
        .contains("Proved: ")
        .doesNotContain(pin);
  }

  @Test
  void aServersQuestionGoesToTheUserAndDoesNotGetThePin() throws Exception {
    signer.ok("splitpen setup ssh $KEY --dir questions");
    String question = "(ana@server) Enter PIN for 'splitpen': ";
    new Keyboard(signer.with("QUESTION", question), "questions/askpass \"$QUESTION\" > answer")
        .answer(question, "typed")
        .ends(0);
    assertThat(signer.file("answer")).hasContent("typed");
  }

  @Test
  void aProofNamesTheToolThatIsMissing() {
    signer.ok("splitpen setup git $KEY --dir lacking");
    Result result = signer.run("PATH=/nowhere lacking/prove");
    assertThat(result.status()).isOne();
    assertThat(result.err()).contains("git is not on the PATH");
  }
}
