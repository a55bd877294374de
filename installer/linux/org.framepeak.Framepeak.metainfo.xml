<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>org.framepeak.Framepeak</id>
  <name>Framepeak</name>
  <summary>Find the local maxima of frame differences in TIFF movies</summary>
  <metadata_license>MIT</metadata_license>
  <project_license>MIT</project_license>
  <developer_name>The Framepeak authors</developer_name>
  <description>
    <p>
      Framepeak opens a TIFF sequence from a microscope, subtracts each frame from the one before, and finds the
      spots that changed. It shows the original, the difference and the maxima side by side, and exports maps and lists.
    </p>
    <p>It runs on any OpenCL device or on the processor, with the same result, and compares their speed.</p>
  </description>
  <launchable type="desktop-id">framepeak.desktop</launchable>
  <provides>
    <binary>framepeak</binary>
    <binary>framepeak-cli</binary>
    <mediatype>image/tiff</mediatype>
  </provides>
  <content_rating type="oars-1.1"/>
</component>
