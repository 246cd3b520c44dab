package org.splitpen.party.server;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.util.Map;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.splitpen.api.PartyRole;
import org.splitpen.api.Problem;
import org.splitpen.api.ProblemType;
import org.splitpen.api.Version;
import org.splitpen.api.audit.AuditRecord;
import org.splitpen.party.keys.Offerings;
import org.splitpen.protocol.curve.Curve;
import org.splitpen.store.Store;
import org.splitpen.store.audit.Event;
import org.splitpen.store.folder.Config;
import org.splitpen.store.folder.FolderLock;
import org.splitpen.store.folder.PartyFolder;
import org.splitpen.store.folder.RefusedPin;
import org.springframework.boot.SpringApplication;
import org.springframework.context.ApplicationContextInitializer;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.support.GenericApplicationContext;
import org.springframework.core.env.MutablePropertySources;
import org.springframework.core.env.StandardEnvironment;

/** {@code serve}: opens a party's folder, and then its port. */
public final class Server {
  private static final Logger log = LoggerFactory.getLogger(Server.class);

  /** For strangers, and to refuse whoever is past the limit. */
  private static final int SPARE_THREADS = 48;

  private Server() {}

  /** Serves until the process is told to end. {@code arguments} are {@code --dir D}. */
  public static void main(PartyRole role, Class<?> application, String[] arguments) {
    try {
      if (arguments.length != 2 || !arguments[0].equals("--dir")) {
        throw Problem.badRequest(
            "the server needs --dir", "run splitpen " + role + " serve --dir D");
      }
      var folder = PartyFolder.at(Path.of(arguments[1]));
      Config config = folder.config(role);
      FolderLock lock = folder.lock();
      requireFree("listen and url", config.listenAddress());
      config.monitorAddress().ifPresent(it -> requireFree("monitor-listen", it));
      Offerings.load(Curve.P256);
      Store store = RefusedPin.notAgain(folder, config, () -> Store.open(folder, config));
      ConfigurableApplicationContext context = start(application, folder, store, _ -> {});
      Runtime.getRuntime().addShutdownHook(new Thread(() -> stop(context, store, lock)));
      HeapKeeper.start();
      log.info("the {} is ready at {}", role, config.address());
    } catch (Problem problem) {
      System.err.println("splitpen: " + problem.detail() + "\n  next: " + problem.next());
      System.exit(problem.type().exitStatus());
    }
  }

  /** Returns once the port is open. Closing the result leaves the store open. */
  public static ConfigurableApplicationContext start(
      Class<?> application,
      PartyFolder folder,
      Store store,
      ApplicationContextInitializer<GenericApplicationContext> more) {
    store.change(tables -> {
      if (store.isShared()) {
        tables.replicas().put(store.config().address());
      }
      tables.audit().append(Event.of(Event.PARTY, AuditRecord.START).detail(Version.CURRENT));
    });
    // This also signs what a crash, or a command that opened the folder, has left.
    store.notary().checkpoint();
    var spring = new SpringApplication(application);
    spring.setEnvironment(ownSettingsOnly());
    spring.setRegisterShutdownHook(false);
    spring.setDefaultProperties(
        Map.of(
            "spring.config.location",
            "classpath:party.properties",
            "logging.config",
            store.config().logsJson() ? "classpath:logback-json.xml" : "classpath:logback.xml",
            "server.tomcat.threads.max",
            store.config().mostRequests() + SPARE_THREADS));
    spring.addInitializers(
        (GenericApplicationContext context) -> {
          // Registered first, so that it runs last, when nothing else can write a record.
          context
              .getDefaultListableBeanFactory()
              .registerDisposableBean("log", () -> endLog(store));
          context.getBeanFactory().registerSingleton("folder", folder);
          context.getBeanFactory().registerSingleton("store", store);
        },
        more);
    return spring.run();
  }

  private static void endLog(Store store) {
    try {
      store.change(tables -> tables.audit().append(Event.of(Event.PARTY, AuditRecord.STOP)));
      store.notary().checkpoint();
    } catch (Problem e) {
      log.error("cannot end the audit log with a checkpoint: {}", e.detail());
    }
  }

  // Spring would otherwise let a stray SERVER_SSL_ENABLED or SPRING_* change a party's guards.
  private static StandardEnvironment ownSettingsOnly() {
    return new StandardEnvironment() {
      @Override
      protected void customizePropertySources(MutablePropertySources sources) {}
    };
  }

  // Asked first, because Spring would take seconds to find out, and answer with a stack trace.
  private static void requireFree(String settings, InetSocketAddress address) {
    try (var socket = new ServerSocket()) {
      socket.setReuseAddress(true);
      socket.bind(new InetSocketAddress(address.getHostString(), address.getPort()));
    } catch (IOException e) {
      throw new Problem(
          ProblemType.PORT_TAKEN,
          "cannot listen on %s:%d: %s"
              .formatted(address.getHostString(), address.getPort(), e.getMessage()),
          "stop what has that port, or change %s in splitpen.yaml".formatted(settings));
    }
  }

  private static void stop(ConfigurableApplicationContext context, Store store, FolderLock lock) {
    try (lock;
        store) {
      context.close();
    }
    log.info("stopped");
  }
}
