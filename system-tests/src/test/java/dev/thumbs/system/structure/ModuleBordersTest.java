package dev.thumbs.system.structure;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ModuleBordersTest {

    @ParameterizedTest
    @ValueSource(strings = {"dev.thumbs.gateway..", "dev.thumbs.thumb..", "dev.thumbs.blog..", "dev.thumbs.executor.."})
    void noOtherModuleDependsOnAService(String service) {
        classes()
                .that()
                .resideInAPackage(service)
                .should()
                .onlyHaveDependentClassesThat()
                .resideInAPackage(service)
                .check(Modules.CLASSES);
    }

    /** It is GPL-3.0. */
    @Test
    void onlyTheExecutorLinksXxlJob() {
        onlyIn("dev.thumbs.executor.xxljob..", "com.xxl..");
    }

    @Test
    void onlyBlogServiceTouchesMysql() {
        onlyIn(
                "dev.thumbs.blog..",
                "java.sql..",
                "javax.sql..",
                "org.mariadb..",
                "org.apache.ibatis..",
                "com.baomidou..",
                "org.springframework.jdbc..");
    }

    @Test
    void theGatewayAndBlogServiceLeaveRedisAlone() {
        noClasses()
                .that()
                .resideInAnyPackage("dev.thumbs.gateway..", "dev.thumbs.blog..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("org.redisson..", "dev.thumbs.common.redis..")
                .check(Modules.CLASSES);
    }

    @Test
    void blogServiceCallsNoOtherService() {
        noClasses()
                .that()
                .resideInAPackage("dev.thumbs.blog..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("dev.thumbs.common.client..", "org.springframework.web.client..", "java.net.http..")
                .check(Modules.CLASSES);
    }

    private static void onlyIn(String owner, String... libraries) {
        noClasses()
                .that()
                .resideOutsideOfPackage(owner)
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(libraries)
                .check(Modules.CLASSES);
    }
}
