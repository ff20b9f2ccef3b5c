"""Holds the settings that confine Firefox and WebKit, and that keep their pages still."""

WEBKIT_FLAGS = (
    "--automation",
    "--cookies-policy=always",
    "--enable-developer-extras=false",
    "--enable-smooth-scrolling=false",
    "--enable-page-cache=false",
    "--enable-media=false",
    "--enable-webgl=false",
    "--enable-webrtc=false",
    "--features=-LinkDNSPrefetch,-LinkPreconnect,-BackspaceKeyNavigation,-ProcessSwapOnCrossSiteNavigation,"
    "-AsyncFrameScrolling,-AsyncOverflowScrolling,-ThreadedScrolling,-LargeImageAsyncDecoding",
)
GTK_SETTINGS = "[Settings]\ngtk-enable-animations=false\ngtk-cursor-blink=false\ngtk-enable-primary-paste=false\n"

_OFF = (
    # These would connect by themselves.
    "app.normandy.enabled",
    "app.update.auto",
    "app.shield.optoutstudies.enabled",
    "browser.newtabpage.enabled",
    "browser.region.update.enabled",
    "browser.safebrowsing.blockedURIs.enabled",
    "browser.safebrowsing.downloads.enabled",
    "browser.safebrowsing.malware.enabled",
    "browser.safebrowsing.phishing.enabled",
    "browser.search.update",
    "datareporting.healthreport.uploadEnabled",
    "datareporting.policy.dataSubmissionEnabled",
    "datareporting.usage.uploadEnabled",
    "dom.push.connection.enabled",
    "extensions.getAddons.cache.enabled",
    "extensions.systemAddon.update.enabled",
    "extensions.update.enabled",
    "media.gmp-manager.updateEnabled",
    "network.captive-portal-service.enabled",
    "network.connectivity-service.enabled",
    "network.prefetch-next",
    # These would go round the proxy.
    "media.peerconnection.enabled",
    "network.http.http3.enable",
    "network.proxy.allow_bypass",
    "network.proxy.failover_direct",
    # These would change an address, or open something outside the page.
    "browser.backup.enabled",
    "browser.chrome.site_icons",
    "browser.newtab.preload",
    "browser.formfill.enable",
    "browser.translations.enable",
    "devtools.jsonview.enabled",
    "dom.security.https_first",
    "extensions.formautofill.addresses.enabled",
    "extensions.formautofill.creditCards.enabled",
    "general.autoScroll",
    "middlemouse.paste",
    "network.protocol-handler.external-default",
    "print.enabled",
    "signon.rememberSignons",
    "accessibility.browsewithcaret_shortcut.enabled",
    "accessibility.typeaheadfind.manual",
    # These would move in real time.
    "general.smoothScroll",
    "remote.events.async.wheel.enabled",
    "widget.gtk.overlay-scrollbars.enabled",
)


def firefox_preferences(proxy_host: str, proxy_port: int) -> dict[str, str | int | bool]:
    return {
        **dict.fromkeys(_OFF, False),
        "services.settings.server": "data:,#remote-settings-dummy/v1",  # Firefox takes this value for "none"
        "network.proxy.type": 1,
        **dict.fromkeys(("network.proxy.http", "network.proxy.ssl"), proxy_host),
        **dict.fromkeys(("network.proxy.http_port", "network.proxy.ssl_port"), proxy_port),
        "network.proxy.allow_hijacking_localhost": True,
        "network.dns.disablePrefetch": True,
        "network.dns.disabled": True,
        "network.trr.mode": 5,  # no DNS over HTTPS
        "network.http.speculative-parallel-limit": 0,
        "browser.link.open_newwindow": 2,  # a window for each page, since a tab that is behind draws no frames
        "browser.sessionhistory.max_total_viewers": 0,
        "dom.confirm_repost.testing.always_accept": True,  # the interface that we draw has asked already
        "dom.ipc.processPrelaunch.enabled": False,
        "fission.autostart": False,
        "layout.spellcheckDefault": 0,
        "pdfjs.disabled": True,  # its viewer can open the host's files
        "permissions.default.desktop-notification": 2,
        "permissions.default.geo": 2,
        "ui.caretBlinkTime": 0,
        "ui.useOverlayScrollbars": 0,
        "ui.prefersReducedMotion": 1,
    }
