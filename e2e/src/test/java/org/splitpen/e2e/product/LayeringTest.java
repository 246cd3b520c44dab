package org.splitpen.e2e.product;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Which module may know of which. */
class LayeringTest {
  private static final JavaClasses PRODUCT =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages("org.splitpen");

  @Test
  void dependenciesPointOneWay() {
    var layers = layeredArchitecture().consideringOnlyDependenciesInLayers();
    for (String module :
        List.of(
            "protocol",
            "alternatives",
            "recovery",
            "api",
            "store",
            "ceremony",
            "party",
            "coordinator",
            "cosigner",
            "cli")) {
      layers = layers.layer(module).definedBy("org.splitpen." + module + "..");
    }
    layers
        .whereLayer("protocol")
        .mayNotAccessAnyLayer()
        .whereLayer("alternatives")
        .mayOnlyAccessLayers("protocol")
        .whereLayer("recovery")
        .mayOnlyAccessLayers("protocol")
        .whereLayer("api")
        .mayOnlyAccessLayers("protocol")
        .whereLayer("store")
        .mayOnlyAccessLayers("protocol", "api")
        .whereLayer("ceremony")
        .mayOnlyAccessLayers("protocol", "recovery", "api", "store")
        .whereLayer("party")
        .mayOnlyAccessLayers("protocol", "recovery", "api", "store", "ceremony")
        .whereLayer("coordinator")
        .mayOnlyAccessLayers("protocol", "recovery", "api", "store", "ceremony", "party")
        .whereLayer("cosigner")
        .mayOnlyAccessLayers("protocol", "recovery", "api", "store", "ceremony", "party")
        .whereLayer("cli")
        .mayOnlyAccessLayers("protocol", "recovery", "api", "store", "ceremony")
        .ensureAllClassesAreContainedInArchitecture()
        .check(PRODUCT);
  }

  @Test
  void onlyTheServersKnowSpring() {
    noClasses()
        .that()
        .resideOutsideOfPackages(
            "org.splitpen.party..", "org.splitpen.coordinator..", "org.splitpen.cosigner..")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("org.springframework..", "jakarta..")
        .check(PRODUCT);
  }

  @Test
  void theProtocolDoesNoInputOrOutput() {
    noClasses()
        .that()
        .resideInAnyPackage(
            "org.splitpen.protocol..", "org.splitpen.alternatives..", "org.splitpen.recovery..")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(
            "java.net..",
            "javax.net..",
            "java.sql..",
            "java.nio.file..",
            "java.nio.channels..",
            "org.slf4j..")
        .check(PRODUCT);
  }
}
