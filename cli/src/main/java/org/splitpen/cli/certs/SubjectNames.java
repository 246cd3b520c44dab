package org.splitpen.cli.certs;

import java.net.IDN;
import java.net.InetAddress;
import java.net.URI;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.naming.ldap.Rdn;
import javax.security.auth.x500.X500Principal;
import org.bouncycastle.asn1.x500.X500Name;
import org.bouncycastle.asn1.x509.GeneralName;
import org.bouncycastle.util.IPAddress;
import org.splitpen.api.Problem;

/** The names in a certificate request, as people type them. */
final class SubjectNames {
  private static final Pattern KIND =
      Pattern.compile("(?is)(DNS|IP|IP Address|email|URI) *:(?!//) *(.*)");
  private static final Pattern LABEL = Pattern.compile("(?!-)[a-z0-9_-]{1,63}(?<!-)");

  private SubjectNames() {}

  /** RFC 4514, or OpenSSL's form with slashes, which has the opposite order. */
  static X500Name subject(String typed) {
    String text = typed.strip();
    try {
      return X500Name.getInstance(
          new X500Principal(text.startsWith("/") ? fromSlashes(text) : text).getEncoded());
    } catch (IllegalArgumentException _) {
      throw Problem.badRequest(
          "the subject \"%s\" is not a distinguished name".formatted(typed),
          "write it as CN=example.com,O=Example with a backslash before a comma in a value, or as /O=Example/CN=example.com");
    }
  }

  private static String fromSlashes(String text) {
    var parts = new ArrayDeque<String>();
    for (String part : text.split("(?<!\\\\)/", -1)) {
      String[] pair = part.replace("\\/", "/").split("=", 2);
      if (!part.isBlank()) {
        parts.push(
            pair.length < 2 ? part : pair[0].strip() + "=" + Rdn.escapeValue(pair[1].strip()));
      }
    }
    return String.join(",", parts);
  }

  /** Each of {@code typed} may be a list with commas, as OpenSSL takes it. */
  static List<GeneralName> alternatives(List<String> typed) {
    return typed.stream()
        .flatMap(it -> Stream.of(it.split(",", -1)))
        .map(String::strip)
        .map(SubjectNames::alternative)
        .distinct()
        .toList();
  }

  private static GeneralName alternative(String typed) {
    Matcher named = KIND.matcher(typed);
    boolean hasKind = named.matches();
    String name = hasKind ? named.group(2) : typed;
    try {
      return switch (hasKind ? named.group(1).toLowerCase(Locale.ROOT) : kindOf(name)) {
        case "dns" -> new GeneralName(GeneralName.dNSName, host(name));
        case "email" -> new GeneralName(GeneralName.rfc822Name, email(name));
        case "uri" -> new GeneralName(GeneralName.uniformResourceIdentifier, uri(name));
        default -> new GeneralName(GeneralName.iPAddress, address(name));
      };
    } catch (IllegalArgumentException _) {
      throw Problem.badRequest(
          "\"%s\" is not a host name, IP address, e-mail address or URI".formatted(typed),
          "correct that --san");
    }
  }

  private static String kindOf(String name) {
    if (IPAddress.isValid(name)) {
      return "ip";
    }
    return name.contains("://") ? "uri" : name.contains("@") ? "email" : "dns";
  }

  private static String host(String name) {
    String ascii = IDN.toASCII(name).toLowerCase(Locale.ROOT).replaceFirst("\\.$", "");
    String[] labels = ascii.replaceFirst("^\\*\\.", "").split("\\.", -1);
    // One that ends in a number is a mistyped address.
    require(
        ascii.length() <= 253
            && Stream.of(labels).allMatch(LABEL.asMatchPredicate())
            && !labels[labels.length - 1].matches("\\d+"));
    return ascii;
  }

  private static String email(String name) {
    int at = name.lastIndexOf('@');
    require(at > 0 && name.substring(0, at).matches("\\p{Graph}+"));
    return name.substring(0, at + 1) + host(name.substring(at + 1));
  }

  private static String uri(String name) {
    URI uri = URI.create(name);
    require(uri.isAbsolute());
    return uri.toASCIIString();
  }

  private static String address(String name) {
    require(IPAddress.isValid(name));
    // Bouncy Castle takes a lone colon for an address, and then fails on it.
    var _ = InetAddress.ofLiteral(name);
    return name;
  }

  private static void require(boolean condition) {
    if (!condition) {
      throw new IllegalArgumentException();
    }
  }
}
