package org.splitpen.cli.keys;

import java.nio.file.Path;
import java.util.List;
import org.splitpen.api.PartyRole;
import org.splitpen.api.Problem;
import org.splitpen.api.ProblemType;
import org.splitpen.api.identity.Fingerprint;
import org.splitpen.api.identity.Identity;
import org.splitpen.api.identity.Words;
import org.splitpen.api.peers.PeerView;
import org.splitpen.api.profile.Profile;
import org.splitpen.cli.shell.HeardWords;
import org.splitpen.cli.shell.Invocation;

/**
 * The cosigners of an import, each known by something other than the coordinator's word. A
 * coordinator that could pass itself off as one would be sent two shares, which are the key.
 */
final class ConfirmedCosigners {
  private static final String PROFILE = "SPLITPEN_COSIGNER_PROFILE";

  private final List<PeerView> peers;

  private ConfirmedCosigners(List<PeerView> peers) {
    this.peers = peers;
  }

  /**
   * {@code paired} is what the coordinator says; {@code names} and {@code files} are the user's.
   */
  static ConfirmedCosigners of(
      Invocation call, List<PeerView> paired, List<String> names, List<Path> files) {
    List<PeerView> vouched = files.stream().map(file -> withIdentity(paired, file)).toList();
    List<PeerView> chosen =
        names.isEmpty()
            ? (vouched.isEmpty() ? theOnly(paired) : vouched)
            : names.stream().map(name -> named(paired, name)).toList();
    // Whoever gives a file expects that cosigner to hold a share, whatever name it goes by.
    if (!chosen.containsAll(vouched)) {
      throw Problem.badRequest(
          "a --cosigner-identity is not that of any --cosigner",
          "nothing was sent; compare the fingerprints in splitpen peer list");
    }
    for (PeerView peer : chosen) {
      if (!vouched.contains(peer) && !hasProfileOf(call, peer)) {
        // A name of the coordinator's choosing could spell out its puppet's words.
        hearWords(
            call,
            peer,
            names.isEmpty() ? "the cosigner" : Profile.describe(PartyRole.COSIGNER, peer.name()));
      }
    }
    return new ConfirmedCosigners(chosen);
  }

  List<String> names() {
    return peers.stream().map(PeerView::name).toList();
  }

  List<String> fingerprints() {
    return peers.stream().map(PeerView::fingerprint).toList();
  }

  private static PeerView withIdentity(List<PeerView> paired, Path file) {
    Identity identity = Identity.read(file);
    if (!identity.kind().equals(PartyRole.COSIGNER.toString())) {
      throw Problem.badRequest(
          "%s is the identity of a %s".formatted(file, identity.kind()),
          "give the identity.json from the cosigner's folder");
    }
    return paired.stream()
        .filter(peer -> peer.fingerprint().equals(identity.fingerprint()))
        .findFirst()
        .orElseThrow(() ->
            new Problem(
                ProblemType.UNPINNED_HOLDER,
                "the coordinator is not paired with the cosigner in " + file,
                "nothing was sent; if that file is the right one, find out whom splitpen peer list shows instead"));
  }

  private static PeerView named(List<PeerView> paired, String name) {
    return paired.stream()
        .filter(peer -> peer.name().equals(name))
        .findFirst()
        .orElseThrow(() ->
            new Problem(
                ProblemType.UNKNOWN_PEER,
                "there is no cosigner named " + name,
                "see splitpen peer list"));
  }

  private static List<PeerView> theOnly(List<PeerView> paired) {
    if (paired.isEmpty()) {
      throw new Problem(
          ProblemType.NOT_PAIRED,
          "a key needs a cosigner, and none is paired",
          "at the cosigner, run splitpen invite NAME --role coordinator; then give that to splitpen pair");
    }
    if (paired.size() > 1) {
      throw Problem.badRequest("several cosigners are paired", "name one with --cosigner");
    }
    return paired;
  }

  /** A profile has its party's fingerprint from that party's own invitation. */
  private static boolean hasProfileOf(Invocation call, PeerView peer) {
    return call.host()
        .variable(PROFILE)
        .map(file -> Profile.read(Path.of(file)).party())
        .filter(
            it -> it.role() == PartyRole.COSIGNER && it.fingerprint().equals(peer.fingerprint()))
        .isPresent();
  }

  /** They are not shown, or they would be copied from the screen. Nor does --yes stand for them. */
  private static void hearWords(Invocation call, PeerView peer, String cosigner) {
    if (call.host().terminal() == null) {
      throw Problem.badRequest(
          "only the coordinator says who %s is, and there is no terminal to type its words on"
              .formatted(cosigner),
          "get identity.json from the cosigner's administrator, and give it as --cosigner-identity FILE");
    }
    if (!Fingerprint.isOne(peer.fingerprint())) {
      throw new Problem(
          ProblemType.PEER_FAULT,
          "the coordinator gave a malformed fingerprint for " + cosigner,
          "nothing was sent; treat it as compromised or failing until you know why");
    }
    call.note("A share of the key will go to %s.".formatted(cosigner));
    HeardWords.unlessGiven(call, null)
        .require(
            Words.of(peer.fingerprint()),
            cosigner,
            "Call its administrator, and type the words that splitpen identity show gives them: ");
  }
}
