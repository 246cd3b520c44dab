package org.splitpen.store.folder;

import static java.nio.charset.StandardCharsets.UTF_8;

import org.jspecify.annotations.Nullable;
import org.splitpen.api.Json;
import org.splitpen.api.PartyRole;
import org.splitpen.store.database.PostgresAddress;

/** The settings as {@code init} writes them, with those that are not set as comments. */
final class ConfigText {
  private ConfigText() {}

  static byte[] of(Config config) {
    String text =
        "# Read when the party starts. Relative paths start at this folder.\n"
            + "version: %d\nrole: %s\n".formatted(config.version(), config.role())
            + "\n# Where others reach this party, and where it listens.\n"
            + line("url", config.url())
            + line("listen", config.listen())
            + "# Health and metrics, in plain HTTP and for anybody who reaches it.\n"
            + line("monitor-listen", config.monitorListen(), "127.0.0.1:9443")
            + line("log-format", config.logFormat(), "json")
            + "\n# The token that seals the shares and holds the identity key.\n"
            + line("hsm", config.hsm())
            + line("hsm-pin-file", config.hsmPinFile())
            + line("softhsm-folder", config.softhsmFolder())
            + database(config.database(), config.databasePasswordFile())
            + "\n# Past this many, a request is refused. One client gets at most half.\n"
            + line("requests-at-once", config.requestsAtOnce(), config.mostRequests())
            + "# Memory for presignatures and the batches that make them.\n"
            + line("pool-memory-mib", config.poolMemoryMib(), Config.DEFAULT_POOL_MEMORY_MIB)
            + "# A link that signs nothing for this long ends, with its pool.\n"
            + line("link-idle-minutes", config.linkIdleMinutes(), Config.DEFAULT_LINK_IDLE_MINUTES)
            + "\n# A folder, best on another machine, in which to keep a kit up to date.\n"
            + line("kit-dir", config.kitDir(), "/mnt/backup/splitpen-kit")
            + "\n# Move audit records of this age to signed files in audit-dir.\n"
            + line("audit-days", config.auditDays(), 90)
            + line("audit-dir", config.auditDir(), Config.DEFAULT_AUDIT_DIR)
            + "\n# A file of mode 0600 with a URL, at which to announce waiting requests and alarms.\n"
            + line("webhook-url-file", config.webhookUrlFile(), "webhook.url");
    if (config.role() == PartyRole.COORDINATOR) {
      text +=
          "\n# Refresh each backed-up key when its shares are this old.\n"
              + line("refresh-days", config.refreshDays(), 30);
    }
    return text.getBytes(UTF_8);
  }

  static byte[] adding(byte[] text, PostgresAddress database) {
    return (new String(text, UTF_8) + database(database.url(), database.passwordFile()))
        .getBytes(UTF_8);
  }

  private static String database(@Nullable String url, @Nullable Object passwordFile) {
    return url == null
        ? ""
        : "\n# The database that this party's replicas share.\n"
            + line("database", url)
            + line("database-password-file", passwordFile);
  }

  private static String line(String setting, @Nullable Object value, Object example) {
    return value == null ? "# " + setting + ": " + example + "\n" : line(setting, value);
  }

  private static String line(String setting, @Nullable Object value) {
    return switch (value) {
      case null -> "";
      case Integer number -> setting + ": " + number + "\n";
      default -> setting + ": " + Json.MAPPER.writeValueAsString(value.toString()) + "\n";
    };
  }
}
