package org.splitpen.party.webhook;

import org.splitpen.api.Json;
import org.splitpen.api.identity.Identity;
import org.splitpen.store.webhook.Announcement;
import tools.jackson.databind.node.ObjectNode;

/** An announcement as the webhook gets it. */
final class Body {
  private static final int VERSION = 1;

  private Body() {}

  static byte[] of(Announcement announcement, Identity party) {
    ObjectNode body =
        Json.MAPPER
            .createObjectNode()
            .put("version", VERSION)
            .put("id", announcement.id())
            .put("time", announcement.time().toString())
            .put("event", announcement.event())
            .put("party", party.name())
            .put("fingerprint", party.fingerprint())
            .put("message", announcement.text())
            .put("text", forChat(party.name() + ": " + announcement.text()));
    body.setAll((ObjectNode) Json.MAPPER.readTree(announcement.fields()));
    return Json.MAPPER.writeValueAsBytes(body);
  }

  // Chat services read this field as markup, and a client chooses its reason. A code span keeps
  // Markdown out; Slack reads mentions and links in angle brackets even there.
  private static String forChat(String sentence) {
    return "`" + sentence.replace('`', '\'').replace('<', '‹').replace('>', '›') + "`";
  }
}
