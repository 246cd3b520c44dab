package org.splitpen.ceremony.memory;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.security.PublicKey;
import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.splitpen.api.identity.Identity;
import org.splitpen.api.identity.Pem;
import org.splitpen.api.identity.Signer;
import org.splitpen.api.kits.KitContents;
import org.splitpen.api.kits.KitList;
import org.splitpen.ceremony.committee.Committee;
import org.splitpen.ceremony.kit.KeyFile;
import org.splitpen.ceremony.kit.KitWriter;
import org.splitpen.protocol.KeyId;
import org.splitpen.protocol.ProtocolFailure;
import org.splitpen.protocol.curve.Curve;
import org.splitpen.protocol.generation.Proposal;
import org.splitpen.protocol.link.Protocols;
import org.splitpen.protocol.memory.LocalHolders;
import org.splitpen.protocol.memory.LocalKey;
import org.splitpen.protocol.memory.SoftwareIdentity;
import org.splitpen.recovery.backup.Backup;
import org.splitpen.recovery.backup.Label;

/** A coordinator and a cosigner, in memory, whose keys are backed up. */
public final class LocalSite {
  private static final SecureRandom RANDOM = new SecureRandom();
  private static final List<String> ROLES = List.of("coordinator", "cosigner");

  private final List<SoftwareIdentity> signers =
      List.of(new SoftwareIdentity(RANDOM), new SoftwareIdentity(RANDOM));
  private final Map<String, LocalKey> keys = new LinkedHashMap<>();
  private final Map<String, List<byte[]>> backups = new HashMap<>();
  private String contact = "the duty administrator";

  public Signer signer(int holder) {
    SoftwareIdentity key = signers.get(holder - 1);
    return new Signer() {
      @Override
      public PublicKey publicKey() {
        return Pem.publicKey(key.asHolder(holder).identity());
      }

      @Override
      public byte[] sign(byte[] message) {
        return key.sign(message);
      }
    };
  }

  public Identity identity(int holder) {
    String role = ROLES.get(holder - 1);
    return Identity.signed(role, role, contact, signer(holder), null);
  }

  /** Makes a key, and backs both its shares up to that committee. */
  public LocalSite key(String name, Curve curve, Committee committee) {
    var holders = List.of(signers.get(0).asHolder(1), signers.get(1).asHolder(2));
    var proposal =
        new Proposal(KeyId.random(RANDOM), name, curve, Protocols.DEFAULT, 1, 1, holders);
    try {
      LocalKey key = new LocalHolders(proposal, signers).generate(RANDOM);
      keys.put(name, key);
      backups.put(name, new ArrayList<>());
      for (int holder = 1; holder <= 2; holder++) {
        var label =
            new Label(
                key.commit().key(),
                holder,
                ROLES.get(holder - 1),
                contact,
                committee.on(curve).orElseThrow().publicKey());
        backups(name)
            .add(
                Backup.make(label, key.share(holder).unseal(), signers.get(holder - 1), RANDOM)
                    .encode());
      }
      return this;
    } catch (ProtocolFailure e) {
      throw new IllegalStateException("honest holders failed", e);
    }
  }

  /** Exports a kit, as the cosigner would. */
  public Path kit(Path folder, Committee... committees) {
    var entries =
        keys.entrySet().stream()
            .map(it ->
                new KitList.Entry(
                    it.getValue().commit().key().keyId().hex(), it.getKey(), "01", 1, 1, null))
            .toList();
    var list =
        KitList.signed(
            identity(2), Stream.of(committees).map(Committee::hash).toList(), entries, signer(2));
    var texts = Stream.of(committees).map(it -> new String(it.encode(), UTF_8)).toList();
    var holders = List.of(identity(1), identity(2));
    new KitWriter(folder, new KitContents(list, texts, List.of(), List.of()))
        .export(entry ->
            KeyFile.of(key(entry.name()).commit(), "01", holders, backups(entry.name())).encode());
    return folder;
  }

  public LocalKey key(String name) {
    return requireNonNull(keys.get(name));
  }

  public Set<String> keyNames() {
    return keys.keySet();
  }

  /** Each holder's backup of that key, as the next kit will have it. */
  public List<byte[]> backups(String name) {
    return requireNonNull(backups.get(name));
  }

  /** What the labels of later backups give as the administrator's contact. */
  public void setContact(String contact) {
    this.contact = contact;
  }
}
