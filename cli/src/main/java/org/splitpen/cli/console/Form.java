package org.splitpen.cli.console;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.util.HashMap;
import java.util.Map;
import org.splitpen.api.Problem;

/** The fields of a form or a query, as a browser encodes them. */
final class Form {
  private Form() {}

  static Map<String, String> decode(String encoded) {
    var fields = new HashMap<String, String>();
    for (String field : encoded.isEmpty() ? new String[0] : encoded.split("&", -1)) {
      String[] parts = field.split("=", 2);
      if (parts.length < 2 || fields.put(word(parts[0]), word(parts[1])) != null) {
        throw malformed();
      }
    }
    return fields;
  }

  private static String word(String encoded) {
    try {
      return URLDecoder.decode(encoded, UTF_8);
    } catch (IllegalArgumentException _) {
      throw malformed();
    }
  }

  private static Problem malformed() {
    return Problem.badRequest("the form is malformed", "reload the page, and send it again");
  }
}
