package dev.dryrack.api.http;

import java.util.List;
import org.apache.catalina.Lifecycle;
import org.apache.catalina.connector.Connector;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.boot.tomcat.TomcatConnectorCustomizer;
import org.springframework.boot.tomcat.TomcatContextCustomizer;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.util.unit.DataSize;
import org.springframework.web.method.support.HandlerMethodArgumentResolver;
import org.springframework.web.servlet.config.annotation.InterceptorRegistry;
import org.springframework.web.servlet.config.annotation.WebMvcConfigurer;

/** Sets Spring MVC and Tomcat to the API's conventions. */
@Configuration(proxyBeanMethods = false)
class WebSettings implements WebMvcConfigurer, TomcatConnectorCustomizer {
    private final List<HandlerMethodArgumentResolver> resolvers;

    WebSettings(List<HandlerMethodArgumentResolver> resolvers) {
        this.resolvers = resolvers;
    }

    @Override
    public void addArgumentResolvers(List<HandlerMethodArgumentResolver> all) {
        all.addAll(resolvers);
    }

    @Override
    public void addInterceptors(InterceptorRegistry registry) {
        registry.addInterceptor(new QueryCheck()).addPathPatterns("/api/**");
    }

    /** Of the valves that report errors, the last to be added answers first. */
    @Bean
    TomcatContextCustomizer problemsFromTomcat(@Value("${server.max-http-request-header-size}") DataSize maxHeader) {
        return context -> context.addLifecycleListener(event -> {
            if (event.getType().equals(Lifecycle.AFTER_START_EVENT)) {
                context.getParent().getPipeline().addValve(new ProblemValve(maxHeader));
            }
        });
    }

    /** Tomcat would otherwise use up a body that claims to be a form, on the first look at the query. */
    @Override
    public void customize(Connector connector) {
        connector.setParseBodyMethods("");
    }
}
