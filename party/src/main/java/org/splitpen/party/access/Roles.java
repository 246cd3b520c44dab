package org.splitpen.party.access;

import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.splitpen.api.Problem;
import org.splitpen.api.ProblemType;
import org.splitpen.api.Role;
import org.splitpen.store.clients.Client;
import org.springdoc.webmvc.api.OpenApiWebMvcResource;
import org.springframework.core.MethodParameter;
import org.springframework.stereotype.Component;
import org.springframework.web.bind.support.WebDataBinderFactory;
import org.springframework.web.context.request.NativeWebRequest;
import org.springframework.web.method.HandlerMethod;
import org.springframework.web.method.support.HandlerMethodArgumentResolver;
import org.springframework.web.method.support.ModelAndViewContainer;
import org.springframework.web.servlet.HandlerInterceptor;
import org.springframework.web.servlet.config.annotation.InterceptorRegistry;
import org.springframework.web.servlet.config.annotation.WebMvcConfigurer;

/**
 * Holds every handler to its {@link Route}, before the body is read, and gives it its {@link Act}.
 */
@Component
final class Roles implements WebMvcConfigurer, HandlerInterceptor, HandlerMethodArgumentResolver {
  @Override
  public boolean preHandle(
      HttpServletRequest request, HttpServletResponse response, Object handler) {
    if (!(handler instanceof HandlerMethod method)) {
      throw noRoute();
    }
    if (method.getBeanType() == OpenApiWebMvcResource.class) {
      return true;
    }
    Route route = method.getMethodAnnotation(Route.class);
    if (route == null) {
      throw noRoute();
    }
    Act act = Act.of(request);
    act.note(event -> event.action(route.action()));
    act.countAs(route.action());
    act.callerIfAny()
        .ifPresentOrElse(caller -> requireRole(caller, route), () -> requireOpen(route));

    return true;
  }

  private static void requireRole(Client caller, Route route) {
    if (!List.of(route.roles()).contains(caller.role())) {
      throw new Problem(
          ProblemType.WRONG_ROLE,
          "%s has the role %s, which may not do %s"
              .formatted(caller.name(), caller.role(), route.action()),
          "use a profile whose role is "
              + Stream.of(route.roles()).map(Role::toString).collect(Collectors.joining(" or ")));
    }
  }

  private static void requireOpen(Route route) {
    if (route.roles().length > 0) {
      throw noRoute();
    }
  }

  private static Problem noRoute() {
    return new Problem(ProblemType.UNKNOWN_ROUTE, "there is no such route", "see /v1/openapi.json");
  }

  @Override
  public boolean supportsParameter(MethodParameter parameter) {
    return parameter.getParameterType() == Act.class;
  }

  @Override
  public Act resolveArgument(
      MethodParameter parameter,
      @Nullable ModelAndViewContainer views,
      NativeWebRequest request,
      @Nullable WebDataBinderFactory binders) {
    return Act.of((HttpServletRequest) request.getNativeRequest());
  }

  @Override
  public void addInterceptors(InterceptorRegistry registry) {
    registry.addInterceptor(this);
  }

  @Override
  public void addArgumentResolvers(List<HandlerMethodArgumentResolver> resolvers) {
    resolvers.add(this);
  }
}
