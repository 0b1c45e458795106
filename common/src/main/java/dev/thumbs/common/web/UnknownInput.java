package dev.thumbs.common.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.thumbs.common.model.Problem;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.Arrays;
import java.util.regex.Pattern;
import org.springframework.core.MethodParameter;
import org.springframework.util.StringUtils;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.method.HandlerMethod;
import org.springframework.web.servlet.HandlerInterceptor;

/**
 * Refuses a query parameter or a body that the controller method does not declare. Ignored, {@code ?blogId=5} would
 * turn the purge of one thumb into the purge of all. Unknown JSON members are Jackson's to refuse.
 */
final class UnknownInput implements HandlerInterceptor {

    /** What scripts add to get past a cache. */
    private static final String CACHE_BUSTER = "_";

    /** Some HTTP clients send an empty object where they have nothing to send. It names nothing. */
    private static final Pattern NO_BODY = Pattern.compile("\\s*(\\{\\s*}\\s*)?");

    private static final int MOST_BYTES_READ = 64;

    @Override
    public boolean preHandle(HttpServletRequest request, HttpServletResponse response, Object handler)
            throws IOException {
        if (handler instanceof HandlerMethod method) {
            MethodParameter[] declared = method.getMethodParameters();
            for (String pair : StringUtils.tokenizeToStringArray(request.getQueryString(), "&")) {
                String name = StringUtils.uriDecode(pair.split("=", 2)[0], UTF_8);
                if (!name.equals(CACHE_BUSTER) && Arrays.stream(declared).noneMatch(each -> reads(each, name))) {
                    throw Problem.unknownParameter("the query parameter " + name);
                }
            }
            if (Arrays.stream(declared).noneMatch(each -> each.hasParameterAnnotation(RequestBody.class))) {
                refuseBody(request.getInputStream().readNBytes(MOST_BYTES_READ));
            }
        }
        return true;
    }

    private static boolean reads(MethodParameter parameter, String name) {
        RequestParam annotation = parameter.getParameterAnnotation(RequestParam.class);
        return annotation != null
                && name.equals(
                        annotation.name().isEmpty() ? parameter.getParameter().getName() : annotation.name());
    }

    private static void refuseBody(byte[] start) {
        if (start.length == MOST_BYTES_READ
                || !NO_BODY.matcher(new String(start, UTF_8)).matches()) {
            throw Problem.unknownParameter("a body");
        }
    }
}
