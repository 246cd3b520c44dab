package org.splitpen.store.folder;

import static java.util.Objects.requireNonNullElse;

import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.splitpen.api.Json;
import org.splitpen.api.PartyRole;
import org.splitpen.api.Problem;
import org.splitpen.api.ProblemType;
import org.splitpen.api.client.Urls;
import org.splitpen.store.database.PostgresAddress;
import org.splitpen.store.hsm.HsmAddress;
import tools.jackson.core.JacksonException;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.PropertyNamingStrategies;
import tools.jackson.databind.exc.UnrecognizedPropertyException;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.dataformat.yaml.YAMLMapper;

/** A party's settings: {@code splitpen.yaml}. Relative paths start at the party's folder. */
public record Config(
    int version,
    PartyRole role,
    String url,
    String listen,
    @Nullable String monitorListen,
    String hsm,
    String hsmPinFile,
    @Nullable String softhsmFolder,
    @Nullable String database,
    @Nullable String databasePasswordFile,
    @Nullable Integer poolMemoryMib,
    @Nullable Integer linkIdleMinutes,
    @Nullable String kitDir,
    @Nullable Integer refreshDays,
    @Nullable Integer auditDays,
    @Nullable String auditDir,
    @Nullable String webhookUrlFile,
    @Nullable Integer requestsAtOnce,
    @Nullable String logFormat) {

  public static final int VERSION = 1;
  public static final String DEFAULT_AUDIT_DIR = "audit";
  static final int DEFAULT_POOL_MEMORY_MIB = 128;
  private static final int MOST_REQUESTS = 4096;
  private static final int LEAST_POOL_MEMORY_MIB = 32;
  static final int DEFAULT_LINK_IDLE_MINUTES = 60;
  private static final List<String> PATHS =
      List.of(
          "hsm-pin-file",
          "softhsm-folder",
          "database-password-file",
          "kit-dir",
          "audit-dir",
          "webhook-url-file");
  private static final Pattern ADDRESS_AND_PORT = Pattern.compile("\\[?(.+?)]?:([0-9]{1,5})");
  private static final YAMLMapper YAML =
      YAMLMapper.builder()
          .annotationIntrospector(Json.MAPPER.deserializationConfig().getAnnotationIntrospector())
          .propertyNamingStrategy(PropertyNamingStrategies.KEBAB_CASE)
          .enable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
          .disable(DeserializationFeature.ACCEPT_FLOAT_AS_INT)
          .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
          .build();

  public static Config decode(byte[] content, Path file) {
    try {
      Config config = YAML.readValue(content, Config.class);
      if (config == null) {
        throw Problem.badRequest("it is empty", "restore it");
      }
      return config.checked();
    } catch (JacksonException e) {
      throw new Problem(
          ProblemType.BAD_FILE,
          "%s: %s".formatted(file, describe(e)),
          "correct it; docs/configuration.md lists the settings");
    } catch (Problem e) {
      throw new Problem(ProblemType.BAD_FILE, file + ": " + e.detail(), e.next());
    }
  }

  /** This, if every setting can be used. */
  public Config checked() {
    if (version != VERSION) {
      throw Problem.badRequest(
          "its version is %d, and this Splitpen reads version %d".formatted(version, VERSION),
          "use the version of Splitpen that wrote it, or a later one");
    }
    if (poolMemoryBytes() < (long) LEAST_POOL_MEMORY_MIB << 20 || !linkIdle().isPositive()) {
      throw Problem.badRequest(
          "pool-memory-mib is at least %d, and link-idle-minutes at least 1"
              .formatted(LEAST_POOL_MEMORY_MIB),
          "raise the one that is lower");
    }
    if (refreshDays != null && (refreshDays < 1 || role != PartyRole.COORDINATOR)) {
      throw Problem.badRequest(
          "refresh-days is a setting of a coordinator, and at least 1",
          "correct it, or leave it out");
    }
    if ((auditDays != null && auditDays < 1) || (auditDir != null && auditDir.isBlank())) {
      throw Problem.badRequest(
          "audit-days is at least 1, and audit-dir names a folder", "correct it, or leave it out");
    }
    if (mostRequests() < 2 || mostRequests() > MOST_REQUESTS) {
      throw Problem.badRequest(
          "requests-at-once is 2 to " + MOST_REQUESTS, "correct it, or leave it out");
    }
    if (logFormat != null && !logFormat.matches("(?i)text|json")) {
      throw Problem.badRequest("log-format is text or json", "correct it, or leave it out");
    }
    if (kitDir != null && kitDir.isBlank()) {
      throw Problem.badRequest("kit-dir is empty", "name a folder, or leave it out");
    }
    if (webhookUrlFile != null && (webhookUrlFile.isBlank() || webhookUrlFile.contains("://"))) {
      throw Problem.badRequest(
          "webhook-url-file does not name a file",
          "put the URL in a file of mode 0600 and name that, or leave the setting out");
    }
    if ((hsmPinFile + softhsmFolder + databasePasswordFile + kitDir + auditDir + webhookUrlFile)
        .contains("\0")) {
      throw Problem.badRequest("a path has a NUL character", "remove it");
    }
    if (database != null) {
      var _ = new PostgresAddress(database, null);
    } else if (databasePasswordFile != null) {
      throw Problem.badRequest(
          "there is a database's password file, but no database", "give its JDBC URL too");
    }
    var _ = address();
    var _ = listenAddress();
    var _ = monitorAddress();
    if (HsmAddress.parse(hsm).module() == null && softhsmFolder == null) {
      throw Problem.badRequest(
          "the HSM's URI has no module-path", "add ?module-path=/path/to/module.so");
    }
    return this;
  }

  public URI address() {
    return Urls.checked(url);
  }

  /** Not yet resolved. */
  public InetSocketAddress listenAddress() {
    return addressOf("listen", listen);
  }

  public Optional<InetSocketAddress> monitorAddress() {
    return Optional.ofNullable(monitorListen).map(it -> addressOf("monitor-listen", it));
  }

  /** A cosigner's one client is a coordinator, which speaks for many. */
  public int mostRequests() {
    return requireNonNullElse(requestsAtOnce, role == PartyRole.COORDINATOR ? 256 : 1024);
  }

  public boolean logsJson() {
    return "json".equalsIgnoreCase(logFormat);
  }

  public static InetSocketAddress addressOf(String setting, String text) {
    Matcher parts = ADDRESS_AND_PORT.matcher(text.strip());
    int port = parts.matches() ? Integer.parseInt(parts.group(2)) : 0;
    if (port < 1 || port > 0xffff) {
      throw Problem.badRequest(
          "the address for %s is not ADDRESS:PORT".formatted(setting),
          "give one such as 0.0.0.0:7443");
    }
    return InetSocketAddress.createUnresolved(parts.group(1), port);
  }

  public long poolMemoryBytes() {
    return (long) requireNonNullElse(poolMemoryMib, DEFAULT_POOL_MEMORY_MIB) << 20;
  }

  public Duration linkIdle() {
    return Duration.ofMinutes(requireNonNullElse(linkIdleMinutes, DEFAULT_LINK_IDLE_MINUTES));
  }

  /** This, with one setting changed. {@code setting} is its name in the file. */
  public Config with(String setting, @Nullable Object value) {
    ObjectNode settings = YAML.valueToTree(this);
    return YAML.treeToValue(
        settings.put(setting, value == null ? null : value.toString()), Config.class);
  }

  /** The same settings for another folder than {@code root}, and so with absolute paths. */
  public Config leaving(Path root) {
    return withPaths(root::resolve);
  }

  /** The same settings, with another path in place of each that is set. */
  public Config withPaths(Function<String, Path> other) {
    ObjectNode settings = YAML.valueToTree(this);
    Config moved = this;
    for (String setting : PATHS) {
      if (settings.hasNonNull(setting)) {
        moved = moved.with(setting, other.apply(settings.get(setting).asString()));
      }
    }
    return moved;
  }

  private static String describe(JacksonException failure) {
    if (failure instanceof UnrecognizedPropertyException || !failure.getPath().isEmpty()) {
      return Json.describe(failure).replace("field", "setting");
    }
    var place = failure.getLocation();
    return (place == null || place.getLineNr() < 1 ? "it" : "line " + place.getLineNr())
        + " is not of the form \"setting: value\" in UTF-8, or repeats a setting";
  }
}
