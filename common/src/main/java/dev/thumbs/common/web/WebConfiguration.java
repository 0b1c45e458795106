package dev.thumbs.common.web;

import dev.thumbs.common.service.ServiceSettings;
import java.util.List;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnWebApplication;
import org.springframework.boot.web.servlet.FilterRegistrationBean;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Import;
import org.springframework.core.Ordered;
import org.springframework.web.method.support.HandlerMethodArgumentResolver;
import org.springframework.web.servlet.config.annotation.InterceptorRegistry;
import org.springframework.web.servlet.config.annotation.WebMvcConfigurer;

/** The front door of each service behind the gateway. */
@AutoConfiguration
@ConditionalOnWebApplication(type = ConditionalOnWebApplication.Type.SERVLET)
@Import(ProblemAdvice.class)
public class WebConfiguration implements WebMvcConfigurer {

    @Bean
    FilterRegistrationBean<ServiceSecretFilter> serviceSecretFilter(ServiceSettings settings) {
        FilterRegistrationBean<ServiceSecretFilter> filter =
                new FilterRegistrationBean<>(new ServiceSecretFilter(settings.secret()));
        filter.setOrder(Ordered.HIGHEST_PRECEDENCE);
        return filter;
    }

    @Override
    public void addArgumentResolvers(List<HandlerMethodArgumentResolver> resolvers) {
        resolvers.add(new Callers());
    }

    @Override
    public void addInterceptors(InterceptorRegistry registry) {
        registry.addInterceptor(new Callers()).addPathPatterns("/api/admin/**");
        registry.addInterceptor(new UnknownInput()).addPathPatterns("/api/**");
    }
}
