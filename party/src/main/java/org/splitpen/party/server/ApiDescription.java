package org.splitpen.party.server;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import io.swagger.v3.core.converter.ModelConverters;
import io.swagger.v3.core.jackson.ModelResolver;
import io.swagger.v3.core.util.ObjectMapperFactory;
import io.swagger.v3.oas.models.info.Info;
import io.swagger.v3.oas.models.media.Content;
import io.swagger.v3.oas.models.media.MediaType;
import io.swagger.v3.oas.models.media.Schema;
import io.swagger.v3.oas.models.responses.ApiResponse;
import java.util.Arrays;
import java.util.stream.Stream;
import org.splitpen.api.Problem;
import org.splitpen.api.Role;
import org.splitpen.api.Version;
import org.splitpen.party.access.Act;
import org.splitpen.party.access.Failures;
import org.splitpen.party.access.Route;
import org.splitpen.store.Store;
import org.springdoc.core.customizers.OpenApiCustomizer;
import org.springdoc.core.customizers.OperationCustomizer;
import org.springdoc.core.utils.SpringDocUtils;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** {@code /v1/openapi.json}, made from the routes themselves. */
@Configuration(proxyBeanMethods = false)
class ApiDescription {
  private static final String PROBLEM = "Problem";

  static {
    SpringDocUtils.getConfig().addRequestWrapperToIgnore(Act.class);
  }

  @Bean
  ModelResolver snakeCase() {
    var mapper = ObjectMapperFactory.createJson31();
    mapper.setPropertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE);
    return new ModelResolver(mapper).openapi31(true);
  }

  @Bean
  OperationCustomizer rolesAndProblems() {
    var problem =
        new Content()
            .addMediaType(
                Failures.MEDIA_TYPE, new MediaType().schema(new Schema<>().$ref(PROBLEM)));
    return (operation, method) -> {
      Route route = requireNonNull(method.getMethodAnnotation(Route.class));
      operation
          .operationId(route.action())
          .description(
              route.roles().length == 0
                  ? "Needs no certificate."
                  : "Roles: " + Arrays.toString(route.roles()))
          .getResponses()
          .addApiResponse(
              "default", new ApiResponse().description("An RFC 9457 problem").content(problem));
      operation.addExtension("x-roles", Stream.of(route.roles()).map(Role::toString).toList());
      return operation;
    };
  }

  @Bean
  OpenApiCustomizer title(Store store, ModelResolver snakeCase) {
    return api -> {
      var converters = new ModelConverters(true);
      converters.addConverter(snakeCase);
      api.info(new Info().title("Splitpen " + store.config().role()).version(Version.CURRENT))
          .schema(PROBLEM, converters.readAllAsResolvedSchema(Problem.Document.class).schema);
    };
  }
}
