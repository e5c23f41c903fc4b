package dev.dryrack.api.access;

import java.util.List;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * @param adminToken turns access control on; it belongs to the owner {@code admin}, and is never stored
 * @param hosts the names, beyond localhost and bare addresses, that the service is reached by
 * @param unprotected lets anyone in while there are no tokens
 * @param byAccount whether to ask the system which account calls; if not, a service with no tokens makes one as it starts
 */
@ConfigurationProperties("dryrack.access")
record AccessSettings(
        @DefaultValue("") String adminToken,
        @DefaultValue List<String> hosts,
        boolean unprotected,
        @DefaultValue("true") boolean byAccount) {
    @Override
    public String toString() {
        return "AccessSettings[hosts=" + hosts + "]";
    }
}
