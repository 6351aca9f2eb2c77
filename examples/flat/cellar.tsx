<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="cellar" tilewidth="32" tileheight="32" tilecount="16" columns="4">
 <image source="cellar.png" width="128" height="128"/>
 <tile id="0" type="wall">
  <properties>
   <property name="name" value="bricks"/>
  </properties>
 </tile>
 <tile id="1" type="wall">
  <properties>
   <property name="name" value="old-bricks"/>
  </properties>
 </tile>
 <tile id="2" type="wall">
  <properties>
   <property name="name" value="concrete"/>
  </properties>
 </tile>
 <tile id="3" type="wall">
  <properties>
   <property name="name" value="pipes"/>
  </properties>
 </tile>
 <tile id="4" type="wall">
  <properties>
   <property name="name" value="leak"/>
  </properties>
 </tile>
 <tile id="5" type="wall">
  <properties>
   <property name="name" value="boiler"/>
  </properties>
 </tile>
 <tile id="6" type="wall">
  <properties>
   <property name="name" value="grate"/>
   <property name="see-through" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="7" type="wall">
  <properties>
   <property name="name" value="lever-up"/>
  </properties>
 </tile>
 <tile id="8" type="wall">
  <properties>
   <property name="name" value="lever-down"/>
  </properties>
 </tile>
 <tile id="9" type="wall">
  <properties>
   <property name="name" value="crates"/>
  </properties>
 </tile>
 <tile id="10" type="wall">
  <properties>
   <property name="name" value="jars"/>
  </properties>
 </tile>
 <tile id="11" type="wall">
  <properties>
   <property name="name" value="planks"/>
  </properties>
 </tile>
 <tile id="12" type="wall">
  <properties>
   <property name="name" value="gauges"/>
  </properties>
 </tile>
 <tile id="13" type="wall">
  <properties>
   <property name="name" value="mould"/>
  </properties>
 </tile>
 <tile id="14" type="wall">
  <properties>
   <property name="name" value="stairs-up"/>
  </properties>
 </tile>
 <tile id="15" type="wall">
  <properties>
   <property name="name" value="steel-door"/>
  </properties>
 </tile>
</tileset>
