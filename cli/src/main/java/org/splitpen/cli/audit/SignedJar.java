package org.splitpen.cli.audit;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.jar.Attributes;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;
import org.bouncycastle.asn1.ASN1OctetString;
import org.bouncycastle.asn1.cms.CMSAttributes;
import org.bouncycastle.cms.CMSException;
import org.bouncycastle.cms.CMSSignedData;
import org.bouncycastle.cms.SignerInformation;
import org.bouncycastle.jcajce.util.MessageDigestUtils;
import org.jspecify.annotations.Nullable;
import org.splitpen.api.Problem;
import org.splitpen.api.ProblemType;
import org.splitpen.cli.signing.SignCommand;

/**
 * What {@code jarsigner} has a key sign: attributes that hash the signature file, which hashes the
 * manifest, which hashes each entry. Every link is checked, or a signature could be moved to
 * another JAR and still be found.
 */
final class SignedJar {
  private static final int LARGEST_PART = 32 << 20;
  private static final int MOST_BLOCKS = 16;
  private static final Pattern BLOCK = Pattern.compile("META-INF/[^/]+\\.EC");
  private static final Pattern UNSIGNED =
      Pattern.compile("META-INF/(MANIFEST\\.MF|[^/]+\\.(SF|EC|RSA|DSA))");

  private static final class Broken extends Exception {
    Broken(String reason) {
      super(reason);
    }
  }

  private final ZipFile zip;

  private SignedJar(ZipFile zip) {
    this.zip = zip;
  }

  /** None unless {@code file} is a JAR with signatures that cover all of it. */
  static List<Digest> digestsOf(Path file, Consumer<String> caveats) throws IOException {
    var digests = new ArrayList<Digest>();
    try (var zip = new ZipFile(file.toFile())) {
      List<String> blocks =
          zip.stream().map(ZipEntry::getName).filter(BLOCK.asMatchPredicate()).toList();
      // Each costs a pass over the whole JAR.
      if (blocks.size() > MOST_BLOCKS) {
        throw new Problem(
            ProblemType.TOO_LARGE,
            "%s has more than the limit of %d signatures".formatted(file, MOST_BLOCKS),
            "remove those that are not in question from a copy of it");
      }
      for (String block : blocks) {
        try {
          digests.addAll(new SignedJar(zip).signedIn(block));
        } catch (Broken e) {
          caveats.accept("%s is not a signature of this JAR: %s".formatted(block, e.getMessage()));
        } catch (IOException | CMSException | RuntimeException _) {
          // Bouncy Castle throws unchecked exceptions of many kinds at malformed ASN.1.
          caveats.accept(block + ", or what it signs, is damaged");
        }
      }
    } catch (ZipException _) {
      // Any other kind of file.
    }
    return digests;
  }

  private List<Digest> signedIn(String block) throws Broken, IOException, CMSException {
    byte[] signatureFile = part(block.replaceFirst("EC$", "SF"));
    byte[] manifest = part(JarFile.MANIFEST_NAME);
    Attributes claims = new Manifest(new ByteArrayInputStream(signatureFile)).getMainAttributes();
    if (!hashes(claims, "-Digest-Manifest", new ByteArrayInputStream(manifest))) {
      throw new Broken("the manifest was changed");
    }
    requireEntries(new Manifest(new ByteArrayInputStream(manifest)));
    var digests = new ArrayList<Digest>();
    for (SignerInformation signer : new CMSSignedData(part(block)).getSignerInfos()) {
      String hash = MessageDigestUtils.getDigestName(signer.getDigestAlgorithmID().getAlgorithm());
      byte[] digest = Digest.begin(hash).digest(signatureFile);
      if (signer.getSignedAttributes() != null) {
        var claimed = signer.getSignedAttributes().get(CMSAttributes.messageDigest);
        if (!Arrays.equals(
            digest, ASN1OctetString.getInstance(claimed.getAttributeValues()[0]).getOctets())) {
          throw new Broken("the signature file was changed");
        }
        digest = Digest.begin(hash).digest(signer.getEncodedSignedAttributes());
      }
      digests.add(new Digest(block, HexFormat.of().formatHex(digest)));
    }
    return digests;
  }

  private void requireEntries(Manifest manifest) throws Broken, IOException {
    var seen = new HashSet<String>();
    for (ZipEntry entry : zip.stream().toList()) {
      String name = entry.getName();
      if (!seen.add(name)) {
        throw new Broken(name + " is in it twice");
      }
      if (!(entry.isDirectory() && entry.getSize() == 0) && !UNSIGNED.matcher(name).matches()) {
        try (InputStream content = zip.getInputStream(entry)) {
          if (!hashes(manifest.getAttributes(name), "-Digest", content)) {
            throw new Broken(name + " was added or changed");
          }
        }
      }
    }
    for (var listed : manifest.getEntries().entrySet()) {
      if (!seen.contains(listed.getKey()) && hashIn(listed.getValue(), "-Digest").isPresent()) {
        throw new Broken(listed.getKey() + " was removed");
      }
    }
  }

  private static boolean hashes(@Nullable Attributes claims, String suffix, InputStream content)
      throws IOException {
    String hash = claims == null ? null : hashIn(claims, suffix).orElse(null);
    return claims != null
        && hash != null
        && Digest.all(content, List.of(hash))
            .getFirst()
            .hex()
            .equals(
                HexFormat.of()
                    .formatHex(Base64.getDecoder().decode(claims.getValue(hash + suffix))));
  }

  private static Optional<String> hashIn(Attributes claims, String suffix) {
    return SignCommand.HASHES.stream()
        .filter(it -> claims.getValue(it + suffix) != null)
        .findFirst();
  }

  private byte[] part(String name) throws Broken, IOException {
    ZipEntry entry = zip.getEntry(name);
    if (entry == null) {
      throw new Broken(name + " is missing");
    }
    try (InputStream in = zip.getInputStream(entry)) {
      byte[] content = in.readNBytes(LARGEST_PART + 1);
      if (content.length > LARGEST_PART) {
        throw new Broken(
            "%s is larger than the limit of %d MiB".formatted(name, LARGEST_PART >> 20));
      }
      return content;
    }
  }
}
