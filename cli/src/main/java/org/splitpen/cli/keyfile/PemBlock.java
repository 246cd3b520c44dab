package org.splitpen.cli.keyfile;

import java.nio.CharBuffer;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.splitpen.protocol.secret.Secrets;

/** One block of a PEM file. Bouncy Castle's reader would put every line of a key in a String. */
final class PemBlock {
  private static final Pattern BOUNDARY =
      Pattern.compile("(?i)-{4} ?(BEGIN|END) {1,3}([A-Z0-9# ]{1,40}?) ?-{4}");
  private static final Pattern CIPHER =
      Pattern.compile("(?i)DEK-Info: {0,3}([A-Z0-9-]{1,32},\\p{XDigit}{0,32})");

  private final String label;
  private final CharBuffer body;

  private PemBlock(String label, CharBuffer body) {
    this.label = label;
    this.body = body;
  }

  /** The blocks are views of {@code text}. What stands between them is passed over. */
  static List<PemBlock> in(CharBuffer text) throws Refusal {
    var blocks = new ArrayList<PemBlock>();
    Matcher boundary = BOUNDARY.matcher(text);
    while (boundary.find()) {
      String label = boundary.group(2).toUpperCase(Locale.ROOT);
      int start = boundary.end();
      if (!boundary.group(1).equalsIgnoreCase("BEGIN")
          || !boundary.find()
          || !boundary.group(1).equalsIgnoreCase("END")) {
        throw Refusal.damaged("its %s block lacks its BEGIN or END line".formatted(label));
      }
      blocks.add(new PemBlock(label, text.slice(start, boundary.start() - start)));
    }
    return blocks;
  }

  /** In upper case. */
  String label() {
    return label;
  }

  /** "CIPHER,IV" in upper case, if the block is encrypted in OpenSSL's traditional way. */
  Optional<String> cipher() {
    Matcher header = CIPHER.matcher(body);
    return header.find() ? Optional.of(header.group(1).toUpperCase(Locale.ROOT)) : Optional.empty();
  }

  byte[] content(Secrets secrets) throws Refusal {
    Matcher header = CIPHER.matcher(body);
    byte[] letters = secrets.own(new byte[body.length()]);
    for (int i = header.find() ? header.end() : 0; i < letters.length; i++) {
      // A key out of JSON or a CI variable has \n for its line ends.
      boolean escaped = i > 0 && body.get(i - 1) == '\\' && "nr".indexOf(body.get(i)) >= 0;
      letters[i] = escaped ? 0 : (byte) body.get(i);
    }
    try {
      return secrets.own(Base64.getMimeDecoder().decode(letters));
    } catch (IllegalArgumentException _) {
      throw Refusal.damaged("its %s block is damaged".formatted(label));
    }
  }
}
