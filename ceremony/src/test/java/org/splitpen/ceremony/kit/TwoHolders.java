package org.splitpen.ceremony.kit;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Path;
import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.splitpen.api.identity.ClientKey;
import org.splitpen.api.identity.Identity;
import org.splitpen.api.kits.KitContents;
import org.splitpen.api.kits.KitList;
import org.splitpen.ceremony.committee.Committee;
import org.splitpen.ceremony.memory.LocalCommittee;
import org.splitpen.protocol.Holder;
import org.splitpen.protocol.KeyId;
import org.splitpen.protocol.ProtocolFailure;
import org.splitpen.protocol.curve.Curve;
import org.splitpen.protocol.curve.Point;
import org.splitpen.protocol.generation.Commit;
import org.splitpen.protocol.generation.Generation;
import org.splitpen.protocol.generation.NewShare;
import org.splitpen.protocol.generation.Prepared;
import org.splitpen.protocol.generation.Progress;
import org.splitpen.protocol.generation.Proposal;
import org.splitpen.protocol.generation.SharedKey;
import org.splitpen.protocol.link.Protocols;
import org.splitpen.recovery.backup.Backup;
import org.splitpen.recovery.backup.Label;

/** A coordinator and a cosigner in memory, who make real keys with real backups. */
final class TwoHolders {
  static final LocalCommittee OPS =
      LocalCommittee.of("ops", 2, List.of(Curve.P256), "ana", "bo", "cy");
  static final Point D = OPS.committee().on(Curve.P256).orElseThrow().publicKey();
  private static final SecureRandom RANDOM = new SecureRandom();

  final List<ClientKey> signers = List.of(ClientKey.generate(), ClientKey.generate());
  final List<Identity> identities =
      List.of(
          Identity.signed("coordinator", "front", "the front desk", signers.get(0), null),
          Identity.signed("cosigner", "back", null, signers.get(1), null));

  /** A committed run. */
  record Made(KeyFile file, Commit commit, List<NewShare> shares) {
    KitList.Entry entry() {
      return new KitList.Entry(
          file.id(), file.name(), file.ckaId(), file.epoch(), file.attempt(), null);
    }
  }

  /**
   * Without {@code inRun}, the key gets its backups after its commit, which then does not list
   * them.
   */
  Made make(String name, boolean inRun) {
    var proposal =
        new Proposal(
            KeyId.random(RANDOM),
            name,
            Curve.P256,
            Protocols.DEFAULT,
            1,
            1,
            each(i -> new Holder(i, signers.get(i - 1).publicKey().getEncoded())),
            inRun ? List.of(D, D) : List.of(),
            null);
    try {
      return finish(each(i -> Generation.begin(proposal, i, signers.get(i - 1)::sign, RANDOM)));
    } catch (ProtocolFailure e) {
      throw new AssertionError(e);
    }
  }

  Made refresh(Made old) throws ProtocolFailure {
    SharedKey key = old.commit.key();
    var holders = new ArrayList<Progress>();
    for (int i = 0; i < 2; i++) {
      holders.add(
          Generation.refresh(
              Proposal.toRefresh(key, 1, List.of(D, D)),
              key,
              i + 1,
              old.shares.get(i).share()::secretCopy,
              signers.get(i)::sign,
              RANDOM));
    }
    return finish(holders);
  }

  byte[] backup(NewShare share, int holder) {
    Identity identity = identities.get(holder - 1);
    var label =
        new Label(
            share.key(), holder, identity.name(), Objects.toString(identity.contact(), ""), D);
    return Backup.make(label, share.share(), signers.get(holder - 1)::sign, RANDOM).encode();
  }

  /** As the cosigner would answer a request for its kit. */
  KitContents contents(List<KitList.Entry> entries, Committee... committees) {
    return new KitContents(
        KitList.signed(
            identities.get(1),
            Stream.of(committees).map(Committee::hash).toList(),
            entries,
            signers.get(1)),
        Stream.of(committees).map(it -> new String(it.encode(), UTF_8)).toList(),
        List.of(),
        List.of());
  }

  Kit export(Path folder, Made... keys) {
    var files = Stream.of(keys).collect(Collectors.toMap(Made::entry, it -> it.file.encode()));
    new KitWriter(folder, contents(Stream.of(keys).map(Made::entry).toList(), OPS.committee()))
        .export(files::get);
    return Kit.open(folder);
  }

  private Made finish(List<Progress> begun) throws ProtocolFailure {
    var holders = new ArrayList<>(begun);
    while (holders.getFirst() instanceof Generation) {
      List<byte[]> round = holders.stream().map(it -> ((Generation) it).message()).toList();
      for (int i = 0; i < 2; i++) {
        holders.set(i, ((Generation) holders.get(i)).receive(round));
      }
    }
    List<NewShare> shares = holders.stream().map(NewShare.class::cast).toList();
    List<byte[]> backups = each(i -> backup(shares.get(i - 1), i));
    List<byte[]> signedFor =
        shares.getFirst().key().proposal().committees().isEmpty() ? List.of() : backups;
    List<Prepared> all =
        each(i -> shares.get(i - 1).prepare(new byte[0], signedFor, signers.get(i - 1)::sign));
    Commit commit = Commit.of(all.getFirst(), all.stream().map(Prepared::encode).toList());
    return new Made(
        KeyFile.of(commit, commit.proposal().keyId().hex(), identities, backups), commit, shares);
  }

  private static <T> List<T> each(IntFunction<T> holder) {
    return List.of(holder.apply(1), holder.apply(2));
  }
}
