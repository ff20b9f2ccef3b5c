"""Declares the home list of Settings, and its plain pages by title. Search finds whatever is listed here."""

from sandbox_devices.android.apps.settings.app_lists import AllApps, AppNotificationList
from sandbox_devices.android.apps.settings.entries import Choice, Entry, Link, Toggle
from sandbox_devices.android.apps.settings.permission_manager import LocationApps, PermissionManager
from sandbox_devices.android.apps.settings.privacy_dashboard import PrivacyDashboard
from sandbox_devices.android.apps.settings.special_access import SpecialAccess
from sandbox_devices.android.sdk import Heading, Note, Row

HOME = [
    [
        Link("Network & internet", "Mobile, Wi‑Fi, hotspot", icon="wifi"),
        Link("Connected devices", "Bluetooth, pairing", icon="monitor-smartphone"),
    ],
    [
        Link("Apps", "Recent apps, default apps", icon="grip"),
        Link("Notifications", "Notification history, conversations", icon="bell"),
        Link("Sound & vibration", "Volume, haptics, Do Not Disturb", icon="volume-2"),
        Link("Display & touch", "Screen timeout, brightness, touch", icon="sun-medium"),
    ],
    [
        Link("Storage", "37% used - 80.64 GB free", icon="database"),
        Link("Battery", "{battery}% - {time_left}", icon="battery-full"),
        Link("System", "Languages, gestures, time, backup", icon="info"),
        Link("About phone", "Slate 8", icon="smartphone"),
    ],
    [
        Link("Security & privacy", "App security, device lock, permissions", icon="shield-check"),
        Link("Location", "App access, location services", icon="map-pin"),
        Link("Passwords & accounts", "Suggestions for sign-in and autofill", icon="key-round"),
        Link("Digital Wellbeing", "Screen time, app timers, bedtime schedules", icon="heart-pulse"),
        Link("Safety & emergency", "Emergency SOS, medical info, alerts", icon="asterisk"),
    ],
    [Link("Accessibility", "Display, interaction, audio", icon="person-standing")],
]

AUTO_ROTATE = Toggle("Auto-rotate screen")
BATTERY_SAVER = Toggle("Battery Saver", "Limits background activity and some visual effects", is_on=False)
BLUETOOTH = Toggle("Use Bluetooth")
DO_NOT_DISTURB = Toggle("Do Not Disturb", is_on=False)

PAGES: dict[str, list[Entry]] = {
    "Network & internet": [
        Link("Internet", "Larkfield-5G", icon="wifi"),
        Link("SIMs", "Tern Mobile", icon="card-sim"),
        Link("Hotspot & tethering", icon="radio-tower"),
        Toggle("Data Saver", "Stop some apps from using data in the background", is_on=False),
        Choice("Private DNS", ("Off", "Automatic"), 1),
    ],
    "Internet": [
        Row("Larkfield-5G", "Connected", icon="wifi"),
        Heading("Network preferences"),
        Toggle("Turn on Wi‑Fi automatically", "Near high‑quality saved networks"),
        Toggle("Notify for public networks", "When a high‑quality public network is available"),
    ],
    "SIMs": [
        Heading("Tern Mobile"),
        Toggle("Mobile data", "Access data using mobile network"),
        Toggle("Roaming", "Connect to data services when roaming", is_on=False),
        Choice("Preferred network type", ("5G (recommended)", "LTE", "3G")),
    ],
    "Hotspot & tethering": [
        Toggle("Wi‑Fi hotspot", "Share this phone’s internet connection", is_on=False),
        Toggle("Bluetooth tethering", "Share it via Bluetooth", is_on=False),
    ],
    "Connected devices": [
        Heading("Saved devices"),
        Row("Halo Buds", "Not connected", icon="headphones"),
        Row("Kitchen speaker", "Not connected", icon="speaker"),
        Link("Connection preferences", "Bluetooth, NFC"),
        Note("Visible as “Slate 8” to other devices"),
    ],
    "Connection preferences": [BLUETOOTH, Toggle("Use NFC"), Toggle("Use print service", is_on=False)],
    "Apps": [
        Link("See all apps", screen=AllApps, icon="chevron-right"),
        Heading("General"),
        Link("Default apps", "Phone and Messages"),
        Link("Special app access", screen=SpecialAccess),
    ],
    "Default apps": [
        Row("Home app", "Launcher", icon="house"),
        Row("Phone app", "Phone", icon="phone"),
        Row("SMS app", "Messages", icon="message-square"),
    ],
    "Notifications": [
        Heading("Manage"),
        Link("App notifications", "Control notifications from individual apps", AppNotificationList),
        Toggle("Notification history", "Show recent and snoozed notifications", is_on=False),
        Heading("Conversation"),
        Toggle("Bubbles", "Conversations can appear as floating icons"),
        Heading("General"),
        Toggle("Allow notification snoozing", is_on=False),
        Toggle("Enhanced notifications", "Get suggested actions, replies, and more"),
    ],
    "Sound & vibration": [
        DO_NOT_DISTURB,
        Choice("Phone ringtone", ("None", "Harbour", "Marimba", "Skylark"), 1),
        Choice("Default alarm sound", ("Daybreak", "Pebbles", "Reveille")),
        Toggle("Vibration & haptics"),
        Toggle("Dial pad tones"),
        Toggle("Screen locking sound"),
        Toggle("Tap & click sounds", is_on=False),
    ],
    "Display & touch": [
        Heading("Brightness"),
        Toggle("Adaptive brightness"),
        Heading("Lock display"),
        Choice("Screen timeout", ("15 seconds", "30 seconds", "1 minute", "5 minutes", "30 minutes"), 4),
        Toggle("Lift to check phone"),
        Heading("Other display controls"),
        AUTO_ROTATE,
        Toggle("Smooth Display", "Raises the refresh rate for some content"),
        Toggle("Screen protector mode", "Increases touch sensitivity", is_on=False),
    ],
    "Storage": [
        Row("47 GB used", "128 GB total"),
        Toggle("Storage manager", "Remove backed-up photos and videos", is_on=False),
        Row("Images", "14 GB", icon="image"),
        Row("Videos", "9.2 GB", icon="film"),
        Row("Apps", "6.1 GB", icon="grip"),
        Row("Audio", "2.7 GB", icon="music"),
        Row("System", "15 GB", icon="smartphone"),
    ],
    "Battery": [
        Row("{battery}%", "{time_left}", icon="battery-full"),
        BATTERY_SAVER,
        Toggle("Adaptive Battery", "Extends battery life based on your phone use"),
        Note("Remaining battery life is approximate and can change based on usage"),
    ],
    "System": [
        Row("Languages", "English", icon="languages"),
        Link("Gestures", icon="pointer"),
        Row("Navigation mode", "3-button navigation", icon="triangle"),
        Row("Date & time", "Set automatically", icon="clock"),
        Link("Backup", icon="cloud-upload"),
        Row("Software updates", "Your system is up to date", icon="download"),
    ],
    "Gestures": [Toggle("Quickly open camera"), Toggle("Flip to silence", is_on=False), Toggle("Tap to check phone")],
    "Backup": [Toggle("Back up this device"), Toggle("Back up using mobile data", is_on=False)],
    "About phone": [
        Heading("Basic info"),
        Row("Device name", "Slate 8"),
        Heading("Device details"),
        Row("SIM status", "Tern Mobile"),
        Row("Android version", "15"),
        Heading("Device identifiers"),
        Row("IP address", "192.0.2.41"),
        Row("Build number", "AP3A.241005.015"),
    ],
    "Security & privacy": [
        Row("Looks good", "No problems found", icon="shield-check"),
        Heading("Security"),
        Link("App security", "No harmful apps found", icon="circle-check"),
        Link("Device unlock", "Screen lock, fingerprint", icon="circle-check"),
        Heading("Privacy"),
        Link("Privacy dashboard", "Show which apps recently used permissions", PrivacyDashboard),
        Link("Privacy controls", "Control app permissions and shared data"),
        Heading("More settings"),
        Link("More security & privacy", "App pinning, SIM lock, and more"),
    ],
    "App security": [
        Toggle("Scan apps for threats", "Check installed apps for harmful behavior"),
        Toggle("Improve harmful app detection", "Send unknown apps for analysis", is_on=False),
    ],
    "Device unlock": [Choice("Screen lock", ("None", "Swipe"), 1), Row("Fingerprint", "Not set up")],
    "Privacy controls": [
        Link("Permission manager", "Control app access to your data", PermissionManager),
        Heading("Controls"),
        Toggle("Show clipboard access", "Show a message when apps access text, images, or other content you’ve copied"),
        Toggle("Show passwords", "Display characters briefly as you type"),
    ],
    "More security & privacy": [
        Toggle("Show media on lock screen"),
        Toggle("Usage & diagnostics", "Share data to help improve this device", is_on=False),
        Toggle("App pinning", is_on=False),
        Toggle("SIM lock", is_on=False),
    ],
    "Location": [
        Link("App location permissions", "Choose which apps can access location", LocationApps),
        Link("Location services"),
        Note("Location may use sources like GPS, Wi‑Fi, mobile networks, and sensors."),
    ],
    "Location services": [
        Toggle("Emergency location service"),
        Toggle("Wi‑Fi scanning", "Let apps scan for networks even when Wi‑Fi is off"),
        Toggle("Bluetooth scanning", "Let apps scan for devices even when Bluetooth is off", is_on=False),
    ],
    "Passwords & accounts": [
        Choice("Preferred service", ("None", "Password Manager"), 1),
        Toggle("Automatically sync app data", "Let apps refresh data automatically"),
    ],
    "Digital Wellbeing": [
        Row("1 hr, 12 min", "Screen time today", icon="chart-pie"),
        Heading("Ways to disconnect"),
        Toggle("Bedtime mode", "Silence the phone from 23:00 to 7:00", is_on=False),
        Toggle("Heads Up", "Get reminders to look up while you walk", is_on=False),
    ],
    "Safety & emergency": [
        Toggle("Emergency SOS", "Press the power button quickly 5 times"),
        Toggle("Wireless emergency alerts"),
        Toggle("Unknown tracker alerts"),
    ],
    "Accessibility": [
        Heading("Interaction controls"),
        Choice("Time to take action", ("Default", "10 seconds", "30 seconds", "1 minute")),
        Toggle("Power button ends call", is_on=False),
        Heading("Audio"),
        Toggle("Mono audio", "Combine channels when playing audio", is_on=False),
        Toggle("Audio description", "Hear a description of what’s happening in supported videos", is_on=False),
    ],
}
