package org.splitpen.cli.audit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.Signature;
import java.security.cert.CertificateFactory;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Date;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;
import jdk.security.jarsigner.JarSigner;
import org.bouncycastle.asn1.x500.X500Name;
import org.bouncycastle.cert.jcajce.JcaX509v3CertificateBuilder;
import org.bouncycastle.cms.CMSSignedData;
import org.bouncycastle.operator.jcajce.JcaContentSignerBuilder;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SignedJarTest {
  private static final String BLOCK = "META-INF/SIGNER.EC";
  private static final String SIGNATURE_FILE = "META-INF/SIGNER.SF";
  private static final String MANIFEST = "META-INF/MANIFEST.MF";

  @TempDir Path dir;
  private final List<String> caveats = new ArrayList<>();
  private KeyPair key;

  @BeforeEach
  void makeKey() throws Exception {
    key = KeyPairGenerator.getInstance("EC").generateKeyPair();
  }

  private Path write(Map<String, byte[]> entries) throws IOException {
    Path file = Files.createTempFile(dir, "app", ".jar");
    try (var out = new ZipOutputStream(Files.newOutputStream(file))) {
      for (var entry : entries.entrySet()) {
        out.putNextEntry(new ZipEntry(entry.getKey()));
        out.write(entry.getValue());
      }
    }
    return file;
  }

  private Map<String, byte[]> signed(String content) throws Exception {
    var name = new X500Name("CN=a");
    var now = Date.from(Instant.now());
    byte[] certificate =
        new JcaX509v3CertificateBuilder(name, BigInteger.ONE, now, now, name, key.getPublic())
            .build(new JcaContentSignerBuilder("SHA256withECDSA").build(key.getPrivate()))
            .getEncoded();
    var factory = CertificateFactory.getInstance("X.509");
    var chain =
        factory.generateCertPath(
            List.of(factory.generateCertificate(new ByteArrayInputStream(certificate))));
    Path jar = dir.resolve("signed.jar");
    Path plain = write(Map.of("a/", new byte[0], "a/A.class", content.getBytes(UTF_8)));
    try (var in = new ZipFile(plain.toFile());
        var out = Files.newOutputStream(jar)) {
      new JarSigner.Builder(key.getPrivate(), chain).build().sign(in, out);
    }
    var entries = new LinkedHashMap<String, byte[]>();
    try (var zip = new ZipFile(jar.toFile())) {
      for (ZipEntry entry : zip.stream().toList()) {
        entries.put(entry.getName(), zip.getInputStream(entry).readAllBytes());
      }
    }
    return entries;
  }

  @Test
  void theDigestIsTheOneThatTheKeySigned() throws Exception {
    Map<String, byte[]> jar = signed("good");
    List<Digest> digests = SignedJar.digestsOf(write(jar), caveats::add);
    assertThat(digests).extracting(Digest::of).containsExactly(BLOCK);
    var verifier = Signature.getInstance("NONEwithECDSA");
    verifier.initVerify(key.getPublic());
    verifier.update(HexFormat.of().parseHex(digests.getFirst().hex()));
    var signer = new CMSSignedData(jar.get(BLOCK)).getSignerInfos().iterator().next();
    assertThat(verifier.verify(signer.getSignature())).isTrue();
    assertThat(caveats).isEmpty();
  }

  @Test
  void tooManySignaturesAreRefusedUnread() throws Exception {
    var jar = new LinkedHashMap<String, byte[]>();
    for (int i = 0; i < 17; i++) {
      jar.put("META-INF/%d.EC".formatted(i), new byte[0]);
    }
    assertThatThrownBy(() -> SignedJar.digestsOf(write(jar), caveats::add))
        .hasMessageContaining("limit of 16 signatures");
  }

  @Test
  void aSignatureThatWasMovedToOtherContentIsNotLookedFor() throws Exception {
    Map<String, byte[]> good = signed("good");
    Map<String, byte[]> evil = signed("evil");
    refuses(good, jar -> jar.put("a/A.class", evil.get("a/A.class")), "added or changed");
    refuses(good, jar -> jar.put("a/B.class", new byte[1]), "added or changed");
    refuses(good, jar -> jar.put("a/", new byte[1]), "added or changed");
    refuses(good, jar -> jar.remove("a/A.class"), "was removed");
    refuses(good, jar -> jar.put(MANIFEST, evil.get(MANIFEST)), "manifest was changed");
    refuses(evil, jar -> jar.put(BLOCK, good.get(BLOCK)), "signature file was changed");
    refuses(good, jar -> jar.remove(SIGNATURE_FILE), "is missing");
    refuses(good, jar -> jar.put(BLOCK, new byte[9]), "damaged");
  }

  private void refuses(Map<String, byte[]> jar, Consumer<Map<String, byte[]>> edit, String why)
      throws IOException {
    var edited = new LinkedHashMap<>(jar);
    edit.accept(edited);
    caveats.clear();
    assertThat(SignedJar.digestsOf(write(edited), caveats::add)).isEmpty();
    assertThat(caveats).singleElement().asString().contains(why);
  }

  @Test
  void aDigestMayBeCutToTheCurveButNoFurther() {
    var digest = new Digest("SHA-512", "ab".repeat(64));
    assertThat(List.of(65, 64, 48, 32)).allMatch(it -> digest.is("ab".repeat(it)));
    assertThat(List.of(1, 16, 31)).noneMatch(it -> digest.is("ab".repeat(it)));
  }
}
