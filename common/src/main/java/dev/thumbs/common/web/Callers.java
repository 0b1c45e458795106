package dev.thumbs.common.web;

import dev.thumbs.common.api.Internal;
import dev.thumbs.common.model.Caller;
import dev.thumbs.common.model.Ids;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springframework.core.MethodParameter;
import org.springframework.web.bind.support.WebDataBinderFactory;
import org.springframework.web.context.request.NativeWebRequest;
import org.springframework.web.method.support.HandlerMethodArgumentResolver;
import org.springframework.web.method.support.ModelAndViewContainer;
import org.springframework.web.servlet.HandlerInterceptor;

/** Reads the gateway's identity headers: supplies {@link Caller} arguments, and as an interceptor admits only admins. */
final class Callers implements HandlerMethodArgumentResolver, HandlerInterceptor {

    @Override
    public boolean supportsParameter(MethodParameter parameter) {
        return parameter.getParameterType() == Caller.class;
    }

    @Override
    public Caller resolveArgument(
            MethodParameter parameter,
            @Nullable ModelAndViewContainer container,
            NativeWebRequest request,
            @Nullable WebDataBinderFactory binders) {
        return read(request::getHeader);
    }

    @Override
    public boolean preHandle(HttpServletRequest request, HttpServletResponse response, Object handler) {
        read(request::getHeader).requireAdmin();
        return true;
    }

    private static Caller read(Function<String, @Nullable String> headers) {
        String user = headers.apply(Internal.USER_HEADER);
        return new Caller(
                user == null ? 0 : Ids.parse(Internal.USER_HEADER, user),
                "true".equals(headers.apply(Internal.ADMIN_HEADER)));
    }
}
