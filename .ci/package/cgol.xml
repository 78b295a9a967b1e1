<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-life-rle">
    <comment>Game of Life pattern</comment>
    <sub-class-of type="text/plain"/>
    <glob pattern="*.rle"/>
    <!-- Images have this extension too. -->
    <magic>
      <match type="string" offset="0:2000" value="x = "/>
    </magic>
  </mime-type>
  <mime-type type="application/x-life-macrocell">
    <comment>Game of Life macrocell</comment>
    <sub-class-of type="text/plain"/>
    <glob pattern="*.mc"/>
  </mime-type>
  <mime-type type="text/x-life-cells">
    <comment>Game of Life picture</comment>
    <sub-class-of type="text/plain"/>
    <glob pattern="*.cells"/>
    <glob pattern="*.lif"/>
    <glob pattern="*.life"/>
  </mime-type>
  <mime-type type="text/x-life-seed">
    <comment>Game of Life seed</comment>
    <sub-class-of type="text/plain"/>
    <glob pattern="*.seed"/>
  </mime-type>
</mime-info>
