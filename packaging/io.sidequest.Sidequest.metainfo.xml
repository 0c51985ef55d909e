<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>io.sidequest.Sidequest</id>
  <name>Sidequest</name>
  <summary>Hand one coding agent's work to the next</summary>
  <metadata_license>MIT</metadata_license>
  <project_license>MIT</project_license>
  <description>
    <p>
      Sidequest is a quest log for people who run Claude Code, Codex, Gemini, OpenCode, Copilot CLI,
      pi or Qwen Code. It turns one
      quest's conversation into a short document and puts that in front of another quest's agent,
      with the user's corrections kept and secrets removed. It works with no API key.
    </p>
  </description>
  <launchable type="desktop-id">sidequest.desktop</launchable>
  <provides>
    <binary>sidequest</binary>
  </provides>
  <content_rating type="oars-1.1"/>
  <releases>
    <release version="0.2.0" date="2026-12-31"/>
    <release version="0.1.0" date="2026-12-25"/>
  </releases>
</component>
