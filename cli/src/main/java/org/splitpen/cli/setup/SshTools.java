package org.splitpen.cli.setup;

import java.nio.file.Path;
import java.util.Optional;
import org.splitpen.api.Problem;
import org.splitpen.cli.keys.Curve;
import org.splitpen.cli.keys.KeyForms;
import org.splitpen.cli.shell.Quoting;

/** OpenSSH, and git, which signs through it. */
final class SshTools {
  private SshTools() {}

  static void ssh(Setup setup) {
    Folder folder = setup.folder();
    setup.requireFolderWithout("\\$\\{", "ssh");
    keyThatStopsTheAgent(setup)
        .ifPresent(it -> setup.warn(it.detail() + "; ssh itself is not affected"));
    Path publicKey = addPublicKey(setup);
    String variables = "";
    if (setup.pin().file().isPresent()) {
      Path askpass = addAskpass(setup, "Enter PIN for '" + KeyForms.TOKEN + "': ");
      variables =
          Setup.export("SSH_ASKPASS", askpass) + Setup.export("SSH_ASKPASS_REQUIRE", "force");
    }
    Path env = setup.env(variables);
    Path configuration =
        folder.add(
            "ssh_config",
            "PKCS11Provider %s\nIdentityFile %s\nIdentitiesOnly yes\n"
                .formatted(
                    Syntax.quoted(setup.installation().module()),
                    Syntax.quotedWithoutTokens(publicKey)));
    setup.proof("ssh ssh-keygen", "", "prove-ssh");
    setup.step(
        "On the server, add this line to ~/.ssh/authorized_keys",
        KeyForms.publicSsh(setup.key()).strip());
    setup.step(
        "To log in",
        ". " + Quoting.shell(env),
        "ssh -F %s USER@HOST".formatted(Quoting.shell(configuration)));
  }

  static void git(Setup setup) {
    Folder folder = setup.folder();
    // ssh-agent takes the modules that it may load as a list of patterns.
    setup.requireModuleWithout(",", "ssh-agent");
    keyThatStopsTheAgent(setup)
        .ifPresent(problem -> {
          throw problem;
        });
    Path publicKey = addPublicKey(setup);
    addAskpass(setup, "Enter passphrase for PKCS#11: ");
    setup.env("");
    Path signers =
        folder.add(
            "allowed_signers",
            Syntax.plainName(setup.key())
                + " namespaces=\"git\" "
                + KeyForms.publicSsh(setup.key()));
    Path configuration =
        folder.add(
            "gitconfig",
            """
            [user]
            \tsigningKey = %s
            [gpg]
            \tformat = ssh
            [gpg "ssh"]
            \tprogram = %s
            \tallowedSignersFile = %s
            [commit]
            \tgpgSign = true
            [tag]
            \tgpgSign = true
            """
                .formatted(
                    Syntax.quoted(publicKey),
                    Syntax.quoted(setup.script("git-sign", "", "git-sign")),
                    Syntax.quoted(signers)));
    setup.proof("git ssh-agent ssh-add ssh-keygen", "", "prove-git");
    setup.step(
        "To sign a repository's commits and tags, run this in it (with --global, every repository's)",
        "git config --add include.path " + Quoting.shell(configuration));
  }

  private static Path addPublicKey(Setup setup) {
    return setup.folder().addBare("key.pub", KeyForms.publicSsh(setup.key()));
  }

  private static Path addAskpass(Setup setup, String question) {
    return setup.script(
        "askpass",
        Setup.assign("pin", setup.pin().source()) + Setup.assign("question", question),
        "askpass");
  }

  private static Optional<Problem> keyThatStopsTheAgent(Setup setup) {
    return setup.visibleKeys().stream()
        .filter(key -> key.makesEcdsa() && Curve.named(key.curve()) == Curve.SECP256K1)
        .findFirst()
        .map(key ->
            Problem.badRequest(
                "this client also sees the secp256k1 key \"%s\", and ssh-agent refuses a token that has one"
                    .formatted(key.name()),
                "git signs through ssh-agent, so use a signer that is granted no such key"));
  }
}
