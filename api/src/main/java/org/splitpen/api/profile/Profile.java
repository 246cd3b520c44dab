package org.splitpen.api.profile;

import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.splitpen.api.PartyRole;
import org.splitpen.api.Problem;
import org.splitpen.api.Role;
import org.splitpen.api.client.Connection;
import org.splitpen.api.client.Urls;
import org.splitpen.api.enrolment.Enrolled;
import org.splitpen.api.files.Format;
import org.splitpen.api.files.SafeFiles;
import org.splitpen.api.identity.ClientKey;
import org.splitpen.api.identity.Fingerprint;
import org.splitpen.api.identity.Identity;
import org.splitpen.api.identity.Pem;
import org.splitpen.api.tls.Credential;

/**
 * A client's credential and its party's address: one file of mode 0600.
 *
 * @param pinRequired whether the client had a PIN when it joined
 */
public record Profile(
    String client,
    Role role,
    boolean pinRequired,
    Party party,
    String certificate,
    String privateKey) {

  public static final Format<Profile> FORMAT =
      new Format<>(
          "profile", 1, Profile.class, "restore the file, or ask for a new invitation and join");

  /**
   * The party that a profile talks to.
   *
   * @param authority its certificate, for tools such as curl; Splitpen pins the fingerprint
   */
  public record Party(
      PartyRole role, String name, String fingerprint, List<String> urls, String authority) {}

  public static Profile of(Enrolled enrolled, ClientKey key, URI url) {
    Identity identity = enrolled.identity();
    var role = PartyRole.valueOf(identity.kind().toUpperCase(Locale.ROOT));
    List<String> urls = enrolled.urls(url);
    return new Profile(
        enrolled.client(),
        enrolled.role(),
        enrolled.pinRequired(),
        new Party(role, identity.name(), identity.fingerprint(), urls, enrolled.authority()),
        enrolled.certificate(),
        key.privatePem());
  }

  public static Profile read(Path file) {
    return decode(SafeFiles.readPrivate(file), file);
  }

  static Profile decode(byte[] content, Path file) {
    Profile profile = FORMAT.decode(content, file);
    try {
      profile.credential();
      if (profile.urls().isEmpty() || !Fingerprint.isOne(profile.party.fingerprint)) {
        throw new IllegalArgumentException("no address or no fingerprint for its party");
      }
      return profile;
    } catch (IllegalArgumentException e) {
      throw FORMAT.damaged(file, "it has " + e.getMessage());
    } catch (Problem e) {
      throw FORMAT.damaged(file, e.detail());
    }
  }

  /** The same client of the same party, which it reaches at {@code urls}. */
  public Profile at(List<String> urls) {
    var moved =
        new Party(party.role, party.name, party.fingerprint, Urls.distinct(urls), party.authority);
    return new Profile(client, role, pinRequired, moved, certificate, privateKey);
  }

  public ClientKey key() {
    return ClientKey.of(Pem.certificate(certificate).getPublicKey(), Pem.privateKey(privateKey));
  }

  public void write(Path file) {
    SafeFiles.writePrivate(file, FORMAT.encode(this));
  }

  public Connection connect() {
    return new Connection(
        describe(party.role, party.name), urls(), party.fingerprint, credential());
  }

  /** A party as messages name it: "the cosigner", or "the cosigner berlin". */
  public static String describe(PartyRole role, String name) {
    return "the " + role + (name.equals(role.toString()) ? "" : " " + name);
  }

  private List<URI> urls() {
    return party.urls.stream().map(Urls::checked).toList();
  }

  private Credential credential() {
    return new Credential(Pem.privateKey(privateKey), Pem.certificate(certificate));
  }

  @Override
  public String toString() {
    return "Profile[" + client + "]";
  }
}
